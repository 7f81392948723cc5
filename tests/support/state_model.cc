#include "support/state_model.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/engine.h"
#include "support/helpers.h"
#include "tree/run_plotter.h"

namespace lifescope::testing {
namespace {

// A number for each cell of the plane, 0 at first. It is kept in pages only to be quick.
class Sheet {
 public:
  int64_t& operator[](const Cell& cell) {
    const Cell corner{cell.x & -kSide, cell.y & -kSide};
    if (last_page_ == nullptr || corner != last_corner_) {
      last_corner_ = corner;
      last_page_ = &pages_[corner];
    }
    return (*last_page_)[(cell.y - corner.y) * kSide + cell.x - corner.x];
  }

  // Visits every cell that has been used, and some others.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (const auto& [corner, page] : pages_) {
      for (int i = 0; i < kSide * kSide; ++i) {
        visit(Cell{corner.x + i % kSide, corner.y + i / kSide}, page[i]);
      }
    }
  }

 private:
  static constexpr int kSide = 16;
  using Page = std::array<int64_t, size_t{kSide} * kSide>;

  std::map<Cell, Page> pages_;
  Cell last_corner_{};
  Page* last_page_ = nullptr;
};

std::string WithoutGrid(const std::string& rule) { return rule.substr(0, rule.find(':')); }

Cell PlaceAround(const Cell& cell, int place) {
  return {cell.x + place % 3 - 1, cell.y + place / 3 - 1};
}

}  // namespace

Rule RuleText::product() const {
  RuleOptions options{.folders = std::vector<std::filesystem::path>()};
  if (!file.empty()) options.files.push_back({WithoutGrid(name) + ".rule", file});
  return Must(Rule::Parse(name, options));
}

StateModel::StateModel(RuleText text) : text_(std::move(text)) {
  const size_t end = std::min(text_.name.find_first_of("|:"), text_.name.size());
  const std::string name = text_.name.substr(0, end);
  if (text_.name[end] == '|')
    second_ = std::make_shared<StateModel>(RuleText{text_.name.substr(end + 1)});
  if (!text_.file.empty()) {
    local_ = ReadRuleFile(text_.file);
  } else if (name.starts_with('M') && name.find(',') != std::string::npos) {
    for (const auto number : absl::StrSplit(name.substr(1), ','))
      blocks_.push_back(std::stoi(std::string(number)));
  } else if (ModelRangeRule::IsOne(name)) {
    range_.emplace(name);
  } else {
    const std::optional<LocalRule> named = ReadVonNeumannRule(name);
    local_ = named ? *named : ReadCountingRule(name);
  }
  if (const size_t colon = text_.name.find(':'); colon != std::string::npos) {
    grid_ = ModelGrid(text_.name.substr(colon + 1), range_ ? range_->least_side : 0);
  }
}

void StateModel::Fit() {
  std::erase_if(cells, [&](const auto& entry) { return !grid_.Contains(entry.first); });
  for (auto& [cell, state] : cells) {
    if (state >= states()) state = 1;
  }
}

void StateModel::Step(int64_t generations) {
  for (int64_t i = 0; i < generations; ++i, ++generation) {
    Fit();
    effort_ += NextEffort();
    if (second_ && generation % 2 != 0) {
      StateModel second = *second_;
      second.cells = std::move(cells);
      second.generation = generation;
      second.Step();
      cells = std::move(second.cells);
    } else if (blocks_.empty()) {
      cells = range_ ? NextByRange() : NextLocally();
    } else {
      cells = NextInBlocks();
    }
  }
}

int64_t StateModel::NextEffort() const {
  const auto neighbours = static_cast<int64_t>(range_ ? range_->neighbours.size() : 0);
  return 20 + static_cast<int64_t>(cells.size()) * (1 + neighbours / 50);
}

int StateModel::Background(int64_t at) const {
  if (!blocks_.empty()) return int{blocks_[0] == 15 && at % 2 != 0};
  if (!range_ && !local_.may_have_background) return 0;
  const auto after_uniform = [&](int state) {
    Around around;
    around.fill(state);
    return range_ ? range_->Next(state, range_->UniformCount(state)) : local_.next(around);
  };
  return int{after_uniform(0) == 1 && (after_uniform(1) == 1 || at % 2 != 0)};
}

States StateModel::NextLocally() const {
  Sheet stored;
  Sheet may_change;
  for (const auto& [cell, state] : cells) {
    stored[cell] = state;
    for (int place = 0; place < 9; ++place) {
      if (const auto seen = grid_.SeenAt(PlaceAround(cell, place))) may_change[*seen] = 1;
    }
  }
  const bool nothing_stirs = local_.may_have_background || local_.next({}) == 0;
  // A small grid is done whole, so as not to rely on each join working both ways.
  if (!nothing_stirs || (grid_.IsFinite() && grid_.width() * grid_.height() <= 100)) {
    for (int64_t i = 0; i < grid_.width() * grid_.height(); ++i) {
      may_change[{grid_.TopLeft().x + i % grid_.width(), grid_.TopLeft().y + i / grid_.width()}] =
          1;
    }
  }
  const int before = Background(generation);
  const int after = Background(generation + 1);
  States next;
  may_change.ForEach([&](const Cell& cell, int64_t wanted) {
    if (wanted == 0) return;
    Around around;
    for (int place = 0; place < 9; ++place) {
      const std::optional<Cell> seen = grid_.SeenAt(PlaceAround(cell, place));
      around[place] = static_cast<int>(seen ? stored[*seen] : 0) ^ before;
    }
    if (const int state = local_.next(around) ^ after; state != 0) next[cell] = state;
  });
  return next;
}

States StateModel::NextByRange() const {
  const int before = Background(generation);
  const int after = Background(generation + 1);
  Sheet stored;
  // How far each count is from that of a cell in the empty plane.
  Sheet excess;
  for (const auto& [cell, state] : cells) {
    stored[cell] = state;
    excess[cell] += 0;  // It may change even if it is no cell's neighbour.
    const int strength = range_->Strength(state ^ before) - range_->Strength(before);
    for (int odd = 0; odd <= int{range_->triangular} && strength != 0; ++odd) {
      for (const auto& [offset, weight] : range_->neighbours) {
        const std::optional<Cell> viewer =
            grid_.SeenAt({cell.x - offset.x, cell.y - (1 - 2 * odd) * offset.y});
        if (!viewer) continue;
        const int64_t sum = viewer->x - grid_.TopLeft().x + viewer->y - grid_.TopLeft().y;
        if (!range_->triangular || (sum & 1) == odd) excess[*viewer] += weight * strength;
      }
    }
  }
  const int64_t usual = range_->UniformCount(before);
  States next;
  excess.ForEach([&](const Cell& cell, int64_t extra) {
    const int state = range_->Next(static_cast<int>(stored[cell]) ^ before, usual + extra) ^ after;
    if (state != 0) next[cell] = state;
  });
  return next;
}

States StateModel::NextInBlocks() const {
  const Cell first{grid_.TopLeft().x + generation, grid_.TopLeft().y + generation};
  Cells corners;
  for (const auto& [cell, state] : cells)
    corners.insert({cell.x - ((cell.x - first.x) & 1), cell.y - ((cell.y - first.y) & 1)});
  States next;
  for (const Cell& corner : corners) {
    const auto cell_at = [&](int place) {
      return grid_.SeenAt({corner.x + place % 2, corner.y + place / 2});
    };
    int block = 0;
    for (int place = 0; place < 4; ++place) {
      const std::optional<Cell> cell = cell_at(place);
      block |= (int{cell && cells.contains(*cell)} ^ Background(generation)) << place;
    }
    for (int place = 0; place < 4; ++place) {
      const std::optional<Cell> cell = cell_at(place);
      if (cell && (blocks_[block] >> place & 1) != Background(generation + 1)) next[*cell] = 1;
    }
  }
  return next;
}

States Shifted(const States& cells, int64_t dx, int64_t dy) {
  States shifted;
  for (const auto& [cell, state] : cells) shifted[{cell.x + dx, cell.y + dy}] = state;
  return shifted;
}

States StatesFromPicture(std::string_view picture) {
  States cells;
  Cell pen{0, 0};
  for (const char symbol : picture) {
    if (symbol >= 'A') cells[pen] = symbol - 'A' + 1;
    pen = symbol == '/' ? Cell{0, pen.y + 1} : Cell{pen.x + 1, pen.y};
  }
  return cells;
}

States ToStates(const Snapshot& snapshot) {
  States cells;
  snapshot.ForEachState([&](const Point& cell, int state) {
    cells[{Must(cell.x.ToInt64()), Must(cell.y.ToInt64())}] = state;
    return true;
  });
  return cells;
}

Snapshot ToSnapshot(Universe& universe, const States& cells) {
  RunPlotter plotter(Engine::Of(universe).store(), {});
  for (const auto& [cell, state] : cells) plotter.PlotState(cell.x, cell.y, 1, state);
  return Must(plotter.Finish());
}

Snapshot ToSnapshot(Universe& universe, const StateModel& model) {
  return ToSnapshot(universe, model.cells)
      .WithRule(model.text().product())
      .WithGeneration(model.generation);
}

std::string Differences(const States& actual, const States& expected) {
  if (actual == expected) return "";
  std::map<Cell, std::pair<int, int>> both;
  for (const auto& [cell, state] : actual) both[cell].first = state;
  for (const auto& [cell, state] : expected) both[cell].second = state;
  std::erase_if(both, [](const auto& entry) { return entry.second.first == entry.second.second; });
  std::string text = absl::StrCat(both.size(), " cells differ, of ", expected.size(), ":");
  for (const auto& [cell, states] : both) {
    if (text.size() > 200) break;
    absl::StrAppend(&text, " (", cell.x, ",", cell.y, ") is ", states.first, " not ",
                    states.second);
  }
  return text;
}

}  // namespace lifescope::testing

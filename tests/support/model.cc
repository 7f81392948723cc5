#include "support/model.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_map.h"

namespace lifescope::testing {

void Model::Step(int64_t generations) {
  const auto background = [&] {
    return rule.NextState(0) && (rule.NextState(511) || generation % 2 == 1);
  };
  for (int64_t i = 0; i < generations; ++i) {
    absl::flat_hash_map<std::pair<int64_t, int64_t>, int> neighbourhoods;
    for (const Cell& cell : cells) {
      for (int bit = 0; bit < 9; ++bit) {
        neighbourhoods[{cell.x + 1 - bit % 3, cell.y + 1 - bit / 3}] |= 1 << bit;
      }
    }
    const int inversion = background() ? 511 : 0;
    ++generation;
    cells.clear();
    for (const auto& [place, differing] : neighbourhoods) {
      if (rule.NextState(differing ^ inversion) != background())
        cells.insert({place.first, place.second});
    }
  }
}

Cells Shifted(const Cells& cells, int64_t dx, int64_t dy) {
  Cells shifted;
  for (const Cell& cell : cells) shifted.insert({cell.x + dx, cell.y + dy});
  return shifted;
}

Cells Turned(const Cells& cells, int symmetry) {
  Cells turned;
  for (Cell cell : cells) {
    if (symmetry >= 4) std::swap(cell.x, cell.y);
    turned.insert({symmetry % 2 == 1 ? -cell.x : cell.x, symmetry / 2 % 2 == 1 ? -cell.y : cell.y});
  }
  return turned;
}

std::string Picture(const Cells& cells) {
  if (cells.empty()) return "";
  const int64_t left = std::ranges::min(cells, {}, &Cell::x).x;
  Cell pen{left, cells.begin()->y};
  std::string picture;
  for (const Cell& cell : cells) {
    for (; pen.y < cell.y; pen = {left, pen.y + 1}) picture += '/';
    picture.append(cell.x - pen.x, '.') += 'O';
    pen.x = cell.x + 1;
  }
  return picture;
}

Cells FromPicture(std::string_view picture) {
  Cells cells;
  Cell pen{0, 0};
  for (const char symbol : picture) {
    if (symbol == 'O') cells.insert(pen);
    pen = symbol == '/' ? Cell{0, pen.y + 1} : Cell{pen.x + 1, pen.y};
  }
  return cells;
}

Cells Random::Soup(int width, int height, int percent) {
  Cells cells;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (Between(0, 99) < percent) cells.insert({x, y});
    }
  }
  return cells;
}

Cells Random::Scatter() {
  Cells cells;
  for (int patches = Between(1, 3); patches > 0; --patches) {
    const int side = Between(3, 24);
    const Cells soup = Soup(side, side);
    const int dx = Between(-140, 120);
    cells.merge(Shifted(soup, dx, Between(-140, 120)));
  }
  return cells;
}

std::string Random::Counts(int least, int most, bool letters) {
  constexpr std::array<std::string_view, 5> kLetters = {"", "ce", "aceikn", "aceijknqry",
                                                        "aceijknqrtwyz"};
  std::string text;
  for (int count = least; count <= most; ++count) {
    if (Between(0, 2) != 0) continue;
    text += std::to_string(count);
    std::string chosen;
    for (const char letter : letters ? kLetters[std::min(count, 8 - count)] : "") {
      if (Between(0, 1) == 0) chosen += letter;
    }
    text += (!chosen.empty() && Between(0, 2) == 0 ? "-" : "") + chosen;
  }
  return text;
}

ModelRule Random::RuleOfFamily(int family) {
  if (family == 0) return ModelRule();
  if (family == 6) {
    const int length = std::array{86, 22, 6}[Between(0, 2)];
    std::string text = "MAP";
    for (int i = 0; i < length; ++i) text += "ABCEIQgw0z9+/AAA"[Between(0, 15)];
    return ModelRule(text);
  }
  const int neighbours = std::array{0, 8, 8, 8, 4, 6}[family];
  std::string text = family == 2 ? "B0" : "B";
  text += Counts(Between(1, 2), neighbours, family == 3) + "/S";
  text += Counts(0, neighbours, family == 3) + std::array{"", "", "", "", "V", "H"}[family];
  return ModelRule(text);
}

}  // namespace lifescope::testing

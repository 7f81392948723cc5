// The @TABLE section of a rule file.

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/files/rule_file.h"
#include "rules/files/rule_sections.h"
#include "rules/notation/scanner.h"

namespace lifescope {
namespace {

struct TableNeighbourhood {
  std::string_view name;
  bool has_corners;
  // For each cell of the ring, in the order of a transition: its place among a Transition's inputs.
  std::string_view places;
  std::string_view symmetries;  // Besides none and permute.
};

constexpr std::array<TableNeighbourhood, 4> kTableNeighbourhoods = {{
    {"vonNeumann", false, "5786", "rotate4 rotate4reflect reflect_horizontal"},
    {"Moore", true, "52748361", "rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"},
    {"hexagonal", true, "574861", "rotate2 rotate3 rotate6 rotate6reflect"},
    {"oneDimensional", false, "67", "reflect"},
}};

// The numbers of the masks that match each neighbour, going round the cell.
using Ring = std::vector<uint16_t>;

// Every distinct arrangement of `ring` that `symmetry` allows.
std::vector<Ring> Arrangements(Ring ring, std::string_view symmetry) {
  std::vector<Ring> rings;
  if (symmetry == "permute") {
    std::ranges::sort(ring);
    do {
      rings.push_back(ring);
    } while (std::ranges::next_permutation(ring).found);
    return rings;
  }
  const int turns = symmetry.starts_with("rotate") ? symmetry[6] - '0' : 1;
  for (int turn = 0; turn < turns; ++turn) {
    std::ranges::rotate(ring, ring.end() - std::ssize(ring) / turns);
    rings.push_back(ring);
    if (symmetry.find("reflect") == std::string_view::npos) continue;
    // North stays where it is. The one-dimensional ring has no north.
    Ring& mirrored = rings.emplace_back(ring);
    std::reverse(mirrored.begin() + (ring.size() > 2 ? 1 : 0), mirrored.end());
  }
  std::ranges::sort(rings);
  rings.erase(std::ranges::unique(rings).begin(), rings.end());
  return rings;
}

class TableReader {
 public:
  absl::StatusOr<RuleDefinition> Read(SectionLines& lines, const Interrupt& interrupt) {
    while (lines.Next()) {
      RETURN_IF_ERROR(interrupt.Check());
      line_number_ = lines.number();
      RETURN_IF_ERROR(ReadLine(lines.text()));
    }
    RETURN_IF_ERROR(BeginTable());
    ASSIGN_OR_RETURN(TableRule rule, CompileTable(transitions_, interrupt));
    return RuleDefinition{.family = Rule::Family::kTable,
                          .states = states_,
                          .lattice = neighbourhood_->name == "hexagonal" ? Lattice::Kind::kHexagonal
                                                                         : Lattice::Kind::kSquare,
                          .table_rule = std::make_shared<TableRule>(std::move(rule)),
                          .warnings = std::move(warnings_)};
  }

 private:
  // The states that a word of the table stands for, in the order listed and without repeats.
  using Values = std::vector<uint8_t>;
  // A variable that one transition uses more than once.
  struct Binding {
    Values values;
    size_t chosen = 0;
  };

  absl::Status ReadLine(std::string_view text) {
    if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
      return ReadSetting(Lowercase(Trim(text.substr(0, colon))), Trim(text.substr(colon + 1)));
    }
    RETURN_IF_ERROR(BeginTable());
    std::vector<std::string_view> words = SplitAt(text, " \t,={}");
    for (std::string_view& word : words) word = WithoutStrayMarks(word);
    std::erase(words, "");
    if (!words.empty() && Lowercase(words[0]) == "var") return ReadVariable(words);
    if (states_ <= 10 && variables_.empty() && text.find(',') == std::string_view::npos) {
      words.clear();
      for (const char& digit : text) {
        if (!IsBlank(digit)) words.emplace_back(&digit, 1);
      }
    }
    const size_t entries = neighbourhood_->places.size() + 2;
    if (words.size() < entries) {
      return absl::InvalidArgumentError(absl::StrCat("a transition needs ", entries, " entries"));
    }
    if (text.find('{') < static_cast<size_t>(words[entries - 1].data() - text.data())) {
      return absl::InvalidArgumentError(
          "a transition cannot hold a set; name it first, as in var a={1,2}");
    }
    return ReadTransition(std::span(words).first(entries));
  }

  // Golly reads a number and ignores what follows it, so tables with such slips are about.
  std::string_view WithoutStrayMarks(std::string_view word) {
    const std::string_view number = word.substr(0, word.find_last_not_of("]);") + 1);
    if (number == word || !std::ranges::all_of(number, IsDigit)) return word;
    if (warnings_.empty()) {
      warnings_.push_back(absl::StrCat(line_number_, ": a stray ",
                                       Quoted(word.substr(number.size())), " was ignored"));
    }
    return number;
  }

  absl::Status ReadSetting(const std::string& key, std::string_view value) {
    if (key == "symmetries") {
      // Golly applies the last to the whole table, which its author can hardly have meant.
      if (!transitions_.list.empty() && symmetry_ != value) {
        return absl::InvalidArgumentError(
            "the symmetries cannot change after the first transition");
      }
      symmetry_ = value;
    } else if (transitions_.states != 0) {
      return absl::InvalidArgumentError(Quoted(key) + " cannot be set after the table has begun");
    } else if (key == "n_states") {
      const int64_t states = WholeNumber(value).value_or(0);
      if (states < 2 || states > 256) {
        return absl::InvalidArgumentError("n_states must be from 2 to 256");
      }
      states_ = static_cast<int>(states);
    } else if (key == "neighborhood") {
      const auto* found = std::ranges::find(kTableNeighbourhoods, value, &TableNeighbourhood::name);
      if (found == kTableNeighbourhoods.end()) {
        return absl::InvalidArgumentError("there is no neighborhood " + Quoted(value));
      }
      neighbourhood_ = found;
    } else {
      return absl::InvalidArgumentError("there is no setting " + Quoted(key));
    }
    return CheckSymmetry();
  }

  absl::Status CheckSymmetry() const {
    if (neighbourhood_ == nullptr || !symmetry_ || symmetry_ == "none" || symmetry_ == "permute" ||
        std::ranges::count(SplitAt(neighbourhood_->symmetries, " "), *symmetry_) != 0) {
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError("the " + std::string(neighbourhood_->name) +
                                      " neighborhood has no symmetry " + Quoted(*symmetry_));
  }

  absl::Status BeginTable() {
    if (states_ == 0 || neighbourhood_ == nullptr || !symmetry_) {
      return absl::InvalidArgumentError(
          "a table must open with n_states, neighborhood and symmetries");
    }
    transitions_.states = states_;
    transitions_.has_corners = neighbourhood_->has_corners;
    return absl::OkStatus();
  }

  absl::StatusOr<Values> ValuesOf(std::string_view word) const {
    if (const auto found = variables_.find(word); found != variables_.end()) return found->second;
    const std::optional<int64_t> state = WholeNumber(word);
    if (!state || *state >= states_) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(word), " is neither a variable nor a state from 0 to ", states_ - 1));
    }
    return Values{static_cast<uint8_t>(*state)};
  }

  absl::Status ReadVariable(std::span<const std::string_view> words) {
    // Each may need a mask of its own, and those are numbered in 16 bits.
    constexpr size_t kMostVariables = 50'000;
    if (words.size() < 3) return absl::InvalidArgumentError("a variable looks like var a={0,1,2}");
    if (++definitions_ > kMostVariables) {
      return absl::InvalidArgumentError("the table is past the limit of 50,000 variables");
    }
    Values all;
    Transitions::StateMask listed;
    for (const std::string_view word : words.subspan(2)) {
      ASSIGN_OR_RETURN(const Values values, ValuesOf(word));
      for (const uint8_t state : values) {
        if (!listed[state]) all.push_back(state);
        listed[state] = true;
      }
    }
    variables_[words[1]] = std::move(all);
    return absl::OkStatus();
  }

  uint16_t NumberOfMask(std::span<const uint8_t> states) {
    Transitions::StateMask mask;
    for (const uint8_t state : states) mask[state] = true;
    const auto [entry, is_new] = mask_numbers_.emplace(mask, transitions_.masks.size());
    if (is_new) transitions_.masks.push_back(mask);
    return entry->second;
  }

  absl::Status ReadTransition(std::span<const std::string_view> words) {
    std::vector<Values> values;
    std::map<std::string_view, Binding> bindings;
    for (const std::string_view word : words) {
      ASSIGN_OR_RETURN(values.emplace_back(), ValuesOf(word));
      if (values.back().size() > 1 && std::ranges::count(words, word) > 1) {
        bindings[word] = {values.back()};
      }
    }
    if (values.back().size() > 1 && !bindings.contains(words.back())) {
      return absl::InvalidArgumentError("the new state " + Quoted(words.back()) +
                                        " is a variable that no input binds");
    }
    while (true) {
      for (size_t i = 0; i < words.size(); ++i) {
        const auto bound = bindings.find(words[i]);
        if (bound != bindings.end()) values[i] = {bound->second.values[bound->second.chosen]};
      }
      RETURN_IF_ERROR(AddArrangements(values));
      // The next choice of values, counting as an odometer does.
      auto wheel = bindings.begin();
      for (; wheel != bindings.end(); ++wheel) {
        Binding& binding = wheel->second;
        binding.chosen = (binding.chosen + 1) % binding.values.size();
        if (binding.chosen != 0) break;
      }
      if (wheel == bindings.end()) return absl::OkStatus();
    }
  }

  // `values` are for the centre, the ring and the new state.
  absl::Status AddArrangements(std::span<const Values> values) {
    constexpr size_t kMostTransitions = 1'000'000;
    Transitions::Transition transition{{NumberOfMask(values.front())}, values.back()[0]};
    Ring ring;
    for (const Values& neighbour : values.subspan(1, values.size() - 2)) {
      ring.push_back(NumberOfMask(neighbour));
    }
    for (const Ring& arranged : Arrangements(ring, symmetry_.value_or(""))) {
      if (transitions_.list.size() == kMostTransitions) {
        return absl::InvalidArgumentError(
            "with its symmetries and bound variables written out, the table is past the limit of "
            "1,000,000 transitions");
      }
      for (size_t i = 0; i < arranged.size(); ++i) {
        transition.inputs[neighbourhood_->places[i] - '0'] = arranged[i];
      }
      transitions_.list.push_back(transition);
    }
    return absl::OkStatus();
  }

  int64_t line_number_ = 0;
  std::vector<std::string> warnings_;
  int states_ = 0;
  const TableNeighbourhood* neighbourhood_ = nullptr;
  std::optional<std::string_view> symmetry_;
  std::map<std::string_view, Values> variables_;
  size_t definitions_ = 0;
  Transitions transitions_;
  std::unordered_map<Transitions::StateMask, uint16_t> mask_numbers_;
};

}  // namespace

absl::StatusOr<RuleDefinition> ReadTableSection(SectionLines& lines, const Interrupt& interrupt) {
  return TableReader().Read(lines, interrupt);
}

}  // namespace lifescope

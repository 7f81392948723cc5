#include "rules/files/rule_sections.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/notation/scanner.h"
#include "rules/state_styles.h"

namespace lifescope {
namespace {

// The numbers that `text` opens with.
std::vector<int64_t> LeadingNumbers(std::string_view text) {
  std::vector<int64_t> numbers;
  for (const std::string_view word : SplitAt(text, " \t,")) {
    const std::optional<int64_t> number = WholeNumber(word);
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

absl::StatusOr<int64_t> ReadTreeSetting(SectionLines& lines, const std::string& key) {
  if (lines.Next()) {
    const std::vector<std::string_view> words = SplitAt(lines.text(), " \t=");
    const auto value = words.size() == 2 && words[0] == key ? WholeNumber(words[1]) : std::nullopt;
    if (value) return *value;
  }
  return absl::InvalidArgumentError("expected " + key + "= and a number");
}

// `nodes` are those of the earlier lines.
absl::StatusOr<RuleTreeBuilder::Node> ReadTreeNode(std::string_view text, int64_t states,
                                                   int64_t top_level,
                                                   std::span<const RuleTreeBuilder::Node> nodes,
                                                   RuleTreeBuilder& builder) {
  const std::vector<int64_t> numbers = LeadingNumbers(text);
  if (std::ssize(numbers) != states + 1 || numbers[0] < 1 || numbers[0] > top_level) {
    return absl::InvalidArgumentError(
        absl::StrCat("a node is a level from 1 to ", top_level, " and ", states, " numbers"));
  }
  const auto level = static_cast<int>(numbers[0]);
  std::vector<uint32_t> entries;
  for (const int64_t entry : std::span(numbers).subspan(1)) {
    if (level == 1 && entry >= states) {
      return absl::InvalidArgumentError(absl::StrCat("there is no state ", entry));
    }
    if (level > 1 && (entry >= std::ssize(nodes) || builder.LevelOf(nodes[entry]) != level - 1)) {
      return absl::InvalidArgumentError(
          absl::StrCat("node ", entry, " is not an earlier node of level ", level - 1));
    }
    entries.push_back(level == 1 ? static_cast<uint32_t>(entry) : nodes[entry]);
  }
  return builder.Add(level, entries);
}

uint32_t ColourFrom(std::span<const int64_t> channels) {
  uint32_t colour = 0xFF;
  for (const int64_t channel : channels.first(3)) {
    colour = colour << 8 | static_cast<uint32_t>(std::min<int64_t>(channel, 255));
  }
  return colour;
}

}  // namespace

std::string_view TakeLine(std::string_view& text) {
  const auto end = static_cast<size_t>(
      std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
  const std::string_view line =
      text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

std::vector<std::string_view> SplitAt(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const size_t end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

bool SectionLines::Next() {
  while (!rest_.empty()) {
    const std::string_view line = TakeLine(rest_);
    ++number_;
    whole_text_ = Trim(line);
    text_ = Trim(line.substr(0, line.find_first_of("#\r\n")));
    if (!text_.empty()) return true;
  }
  return false;
}

absl::StatusOr<RuleDefinition> ReadTreeSection(SectionLines& lines, const Interrupt& interrupt) {
  ASSIGN_OR_RETURN(const int64_t states, ReadTreeSetting(lines, "num_states"));
  if (states < 2 || states > 256) {
    return absl::InvalidArgumentError("num_states must be from 2 to 256");
  }
  ASSIGN_OR_RETURN(const int64_t neighbours, ReadTreeSetting(lines, "num_neighbors"));
  if (neighbours != 4 && neighbours != 8) {
    return absl::InvalidArgumentError("num_neighbors must be 4 or 8");
  }
  ASSIGN_OR_RETURN(const int64_t count, ReadTreeSetting(lines, "num_nodes"));
  if (count > static_cast<int64_t>(RuleTree::kMaxEntries) / states) return TreeTooLarge();

  RuleTreeBuilder builder(static_cast<int>(states));
  std::vector<RuleTreeBuilder::Node> nodes;
  while (std::ssize(nodes) <= count && lines.Next()) {
    RETURN_IF_ERROR(interrupt.Check());
    ASSIGN_OR_RETURN(const RuleTreeBuilder::Node node,
                     ReadTreeNode(lines.text(), states, neighbours + 1, nodes, builder));
    nodes.push_back(node);
  }
  if (std::ssize(nodes) != count) {
    return absl::InvalidArgumentError(absl::StrCat("the tree should have ", count, " nodes"));
  }
  if (nodes.empty() || builder.LevelOf(nodes.back()) != neighbours + 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("the last node must be of level ", neighbours + 1));
  }
  ASSIGN_OR_RETURN(RuleTree tree, builder.Finish(nodes.back()));
  return RuleDefinition{.family = Rule::Family::kTable,
                        .states = static_cast<int>(states),
                        .table_rule = std::make_shared<TableRule>(TableRule{std::move(tree)})};
}

std::vector<uint32_t> ReadColoursSection(SectionLines lines, int states) {
  std::vector<uint32_t> colours(states);
  while (lines.Next()) {
    const std::vector<int64_t> numbers = LeadingNumbers(lines.text());
    if (numbers.size() == 6) {
      for (int state = 1; state < states; ++state) {
        colours[state] =
            Gradient(ColourFrom(numbers), ColourFrom(std::span(numbers).last(3)), state, states);
      }
    } else if (numbers.size() >= 4 && numbers[0] < states) {
      colours[numbers[0]] = ColourFrom(std::span(numbers).subspan(1));
    }
  }
  return colours;
}

std::vector<std::string> ReadNamesSection(SectionLines lines, int states) {
  constexpr size_t kLongestName = 200;
  std::vector<std::string> names(states);
  while (lines.Next()) {
    std::string_view name = lines.text();
    if (const auto state = WholeNumber(TakeWord(name)); state && *state < states) {
      names[*state] = Printable(Trim(name).substr(0, kLongestName));
    }
  }
  return names;
}

}  // namespace lifescope

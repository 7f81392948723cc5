#include "lifescope/rule.h"

#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "base/platform.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/files/rule_file.h"
#include "rules/notation/family_notation.h"
#include "rules/notation/forum_notation.h"
#include "rules/rule_definition.h"
#include "rules/state_styles.h"

namespace lifescope {
namespace {

constexpr size_t kMaxRuleLength = 2000;
// A rule that fills empty space has to be run on every cell of its grid.
constexpr int64_t kMaxFilledArea = 100'000'000;

constexpr std::array<Rule::Named, 6> kNamedRules = {{
    {"Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Day & Night", "B3678/S34678"},
    {"Seeds", "B2/S"},
    {"DryLife", "B37/S23"},
    {"tlife", "B3/S2-i34q"},
}};

std::string WithoutBlanks(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, IsBlank);
  return packed;
}

// `name` has no grid.
absl::StatusOr<RuleDefinition> DefinitionNamed(std::string_view name, const RuleOptions& options) {
  const std::string packed = WithoutBlanks(name);
  absl::StatusOr<RuleDefinition> notated = ParseNotation(packed);
  RuleFileReach reach = RuleFileReach::kEverywhere;
  // A file that only lies in a folder must not change what a notation means.
  if (notated.ok())
    reach = LooksLikeNotation(packed) ? RuleFileReach::kInPattern : RuleFileReach::kUsersOwn;
  for (const std::string_view spelling : {name, UsualName(name).value_or(name)}) {
    ASSIGN_OR_RETURN(std::optional<RuleDefinition> filed, LoadRuleFile(spelling, options, reach));
    if (!filed) continue;
    if (!notated.ok() || !Restates(*filed, *notated)) return *std::move(filed);
    // Only the built-in rule knows which states are marks. The file can still colour them.
    notated->styles = std::move(filed->styles);
    return notated;
  }
  if (notated.ok()) return notated;
  if (auto of_forum = ParseForumRule(name)) return *std::move(of_forum);
  if (LooksLikeNotation(packed)) return notated;
  const std::string_view nearest = NearestRuleName(name);
  return absl::InvalidArgumentError(
      MissingRuleFileAdvice(name, options) +
      (nearest.empty() ? "" : ". The nearest name is " + Quoted(nearest)));
}

// `suffix` is what follows the colon.
absl::StatusOr<Rule> OnGrid(RuleDefinition rule, std::string_view suffix) {
  ASSIGN_OR_RETURN(Grid grid, ParseGrid(Lowercase(WithoutBlanks(suffix))));
  if (rule.range_rule && grid.IsBounded()) {
    if (grid.kind > Grid::Kind::kTorus || grid.width_shift != 0 || grid.height_shift != 0) {
      return absl::InvalidArgumentError(
          "for Larger than Life, a bounded grid must be a plane, or a torus with no shift");
    }
    const int64_t least = int64_t{2} * rule.range_rule->reach;
    grid.width = std::max(grid.width, least);
    grid.height = std::max(grid.height, least);
  }
  if (rule.blocks && (grid.kind > Grid::Kind::kTorus ||
                      (grid.width | grid.height | grid.width_shift | grid.height_shift) % 2 != 0)) {
    return absl::InvalidArgumentError(
        "for a Margolus rule, a bounded grid must be a plane or a torus, whose sides and shift are "
        "even");
  }
  rule.grid = grid.width == 0 && grid.height == 0 ? Grid() : grid;
  if (rule.FillsEmptySpace() && (!grid.IsFinite() || grid.width * grid.height > kMaxFilledArea)) {
    return absl::InvalidArgumentError(
        "it brings empty space to life, so it needs a bounded grid such as :T200,200, within the "
        "limit of 100,000,000 cells");
  }
  return RuleAccess::Make(std::move(rule));
}

absl::Status CheckRuleLength(std::string_view text) {
  if (text.size() <= kMaxRuleLength) return absl::OkStatus();
  return absl::InvalidArgumentError("it is past the limit of 2,000 characters");
}

absl::StatusOr<Rule> ParseRuleText(std::string_view text, const RuleOptions& options) {
  RETURN_IF_ERROR(CheckRuleLength(text));
  size_t colon = std::min(text.find(':'), text.size());
  // One of the forums' names has a colon of its own.
  if (const size_t next = std::min(text.find(':', colon + 1), text.size());
      colon < next &&
      std::ranges::count(Rule::ForumNames(), Trim(text.substr(0, next)), &Rule::Named::name) != 0)
    colon = next;
  ASSIGN_OR_RETURN(RuleDefinition named, DefinitionNamed(Trim(text.substr(0, colon)), options));
  ASSIGN_OR_RETURN(Rule rule,
                   OnGrid(std::move(named), text.substr(std::min(colon + 1, text.size()))));
  // A saved file has this spelling, which can be the longer one.
  RETURN_IF_ERROR(CheckRuleLength(rule.ToString()));
  return rule;
}

// Puts the rule that was asked for in front of a bare reason.
absl::StatusOr<Rule> Explained(absl::StatusOr<Rule> rule, std::string_view text) {
  if (rule.ok() || absl::IsResourceExhausted(rule.status()) || absl::IsCancelled(rule.status())) {
    return rule;
  }
  return absl::InvalidArgumentError("cannot run rule " + Quoted(Trim(text)) + ": " +
                                    std::string(rule.status().message()));
}

template <typename T>
bool SameContent(const std::shared_ptr<T>& a, const std::shared_ptr<T>& b) {
  return a == b || (a && b && *a == *b);
}

}  // namespace

bool RuleDefinition::StepsLike(const RuleDefinition& other) const {
  return family == other.family && states == other.states && table == other.table &&
         // The neighbourhood decides which cells a mark can reach, even if the base ignores some.
         (states == 2 || family == Rule::Family::kGenerations || neighbours == other.neighbours) &&
         SameContent(range_rule, other.range_rule) && SameContent(table_rule, other.table_rule) &&
         blocks == other.blocks &&
         (second && other.second ? second->StepsLike(*other.second) : second == other.second);
}

Rule::Table RuleDefinition::SteppingTable(bool odd_generation) const {
  const Rule::Table& whole = From(odd_generation).table;
  if (!whole[0]) return whole;
  const bool on_before = whole[511] || odd_generation;
  const bool on_after = whole[511] || !odd_generation;
  Rule::Table stepping;
  for (size_t cells = 0; cells < stepping.size(); ++cells)
    stepping[cells] = whole[on_before ? cells ^ 511 : cells] != on_after;
  return stepping;
}

BlockRule RuleDefinition::SteppingBlocks(bool odd_generation) const {
  const BlockRule whole = From(odd_generation).blocks.value_or(BlockRule());
  const uint8_t background = whole[0];
  BlockRule stepping{};
  for (size_t block = 0; block < stepping.size(); ++block)
    stepping[block] = odd_generation ? whole[block ^ background] : whole[block] ^ background;
  return stepping;
}

Rule RuleAccess::InverseOf(const Rule& rule) {
  const auto inverse = [&](bool odd_generation) {
    RuleDefinition undoing = rule.definition();
    const BlockRule forward = undoing.SteppingBlocks(odd_generation);
    BlockRule& backward = undoing.blocks.emplace();
    for (size_t block = 0; block < forward.size(); ++block) backward[forward[block]] = block;
    undoing.second = nullptr;
    undoing.turns = std::make_shared<StateTurns>();
    return undoing;
  };
  RuleDefinition first = inverse(false);
  first.second = std::make_shared<RuleDefinition>(inverse(true));
  return Make(std::move(first));
}

Rule RuleAccess::Make(RuleDefinition definition) {
  definition.canonical = definition.name + definition.grid.Suffix();
  definition.strobes = definition.range_rule ? definition.range_rule->Strobes()
                                             : definition.table[0] && !definition.table[511];
  if (definition.blocks) definition.strobes = definition.blocks->front() == kFullBlock;
  Rule rule;
  rule.definition_ = std::make_shared<RuleDefinition>(std::move(definition));
  return rule;
}

const RuleDefinition& Rule::definition() const {
  if (definition_) return *definition_;
  static const RuleDefinition life = LifeDefinition();
  return life;
}

absl::StatusOr<Rule> Rule::Parse(std::string_view text) { return Parse(text, {}); }

absl::StatusOr<Rule> Rule::Parse(std::string_view text, const RuleOptions& options) {
  return CatchingBadAlloc([&] { return Explained(ParseRuleText(text, options), text); });
}

std::span<const Rule::Named> Rule::Names() { return kNamedRules; }

std::vector<std::filesystem::path> Rule::Folders() {
  return {platform::UserDataFolder() / "rules", platform::GollyUserRuleFolder(),
          platform::GollyInstalledRuleFolder()};
}

const std::string& Rule::ToString() const { return definition().canonical; }
Rule::Family Rule::family() const { return definition().family; }
int Rule::states() const { return definition().states; }
int Rule::range() const { return definition().range_rule ? definition().range_rule->reach : 1; }
const Grid& Rule::grid() const { return definition().grid; }
Lattice Rule::lattice() const {
  return Lattice(definition().lattice, {grid().left(), grid().top()});
}
const Rule::Table& Rule::table() const { return definition().table; }
bool Rule::Strobes() const { return definition().strobes; }
int Rule::phases() const { return Strobes() || definition().second || definition().blocks ? 2 : 1; }
bool Rule::IsReversible() const {
  // What crosses the edge of a plane is lost.
  if (!definition().blocks || grid().kind == Grid::Kind::kPlane) return false;
  return std::ranges::all_of(std::array{false, true}, [&](bool odd_generation) {
    BlockRule blocks = definition().SteppingBlocks(odd_generation);
    std::ranges::sort(blocks);
    return std::ranges::adjacent_find(blocks) == blocks.end();
  });
}
bool Rule::HasSymmetry(Symmetry turn) const {
  const RuleDefinition& second = definition().From(/*odd_generation=*/true);
  return definition().turns->Of(definition(), turn).is_exact &&
         second.turns->Of(second, turn).is_exact;
}
int Rule::Turned(int state, Symmetry turn) const {
  if (family() != Family::kTable || state < 0 || state >= states()) return state;
  return definition().turns->Of(definition(), turn).states[state];
}

int Rule::usual_state() const { return definition().styles.usual_state; }
std::string Rule::StateName(int state) const { return NameOfState(definition(), state); }
uint32_t Rule::StateColour(int state) const { return ColourOfState(definition(), state); }
std::string_view Rule::file_text() const {
  return definition().file_is_users_own ? definition().file_text : std::string_view();
}
std::span<const std::string> Rule::warnings() const { return definition().warnings; }

absl::StatusOr<Point> Rule::ShiftOntoGrid(const Rect& box) const {
  const Grid& grid = definition().grid;
  const auto is_on_grid = [&](const Point& shift) {
    const Rect moved{box.x + shift.x, box.y + shift.y, box.width, box.height};
    return grid.Clip(moved) == moved;
  };
  if (box.width <= 0 || box.height <= 0 || is_on_grid({})) return Point();
  const Point centred = grid.CornerOfCentred(box) - box.Corner();
  const Point shift{
      grid.Clip({box.x, 0, box.width, 1}).width == box.width ? BigInt() : centred.x,
      grid.Clip({0, box.y, 1, box.height}).height == box.height ? BigInt() : centred.y};
  for (const Point& nudge : {Point{0, 0}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}}) {
    const Point nudged = shift + nudge;
    if (is_on_grid(nudged) && lattice().AllowsShift(nudged)) return nudged;
  }
  return absl::FailedPreconditionError("a pattern of " + ShortForm(box.width) + " by " +
                                       ShortForm(box.height) + " does not fit the bounded grid " +
                                       grid.Suffix());
}

absl::StatusOr<Rule> Rule::WithGrid(const Grid& grid) const {
  return CatchingBadAlloc([&] {
    const std::string suffix = grid.Suffix();
    return Explained(OnGrid(definition(), suffix.substr(suffix.empty() ? 0 : 1)),
                     definition().name + suffix);
  });
}

absl::StatusOr<Rule> Rule::WithHistory() const {
  return CatchingBadAlloc([&]() -> absl::StatusOr<Rule> {
    if (family() != Family::kTwoState && !HasMarks()) {
      return absl::InvalidArgumentError(
          "History needs a rule of two states on the 3 by 3 neighbourhood, which " +
          Quoted(ToString()) + " is not");
    }
    if (definition().second)
      return absl::InvalidArgumentError("an alternating rule has no History");
    ASSIGN_OR_RETURN(RuleDefinition history,
                     OverBase(Family::kHistory, WithoutMarks().definition()));
    return RuleAccess::Make(std::move(history));
  });
}

Rule Rule::WithoutMarks() const {
  if (!HasMarks()) return *this;
  RuleDefinition base = *ParseNotation(definition().base_name);
  base.grid = grid();
  return RuleAccess::Make(std::move(base));
}

bool Rule::ActsLike(const Rule& other) const {
  return definition_ == other.definition_ ||
         (grid() == other.grid() && definition().StepsLike(other.definition()));
}

}  // namespace lifescope

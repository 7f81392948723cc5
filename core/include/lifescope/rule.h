#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/grid.h"
#include "lifescope/lattice.h"

namespace lifescope {

struct RuleDefinition;

// Where Rule::Parse looks for a rule that is defined by a file, in the order of the members. A file
// wins over a built-in name, unless it was installed with Golly.
struct RuleOptions {
  // The content of a .rule, .table or .tree file.
  struct File {
    std::string name;  // As in "WireWorld.rule".
    std::string text;
    // For messages: what holds the text, if that is not a file called `name`, and from which line.
    std::string origin = {};
    int64_t first_line = 1;
  };

  // Files that came with the pattern, and the folder that it was in.
  std::vector<File> files = {};
  std::filesystem::path pattern_folder = {};
  // Replaces Rule::Folders().
  std::optional<std::vector<std::filesystem::path>> folders = {};

  // A long table takes seconds to compile. If this is requested, Parse fails with Cancelled.
  std::stop_token stop = {};
};

// How cells change from one generation to the next, and the grid that they live on. docs/rules.md
// describes each family. A Rule is cheap to copy, and any thread may read it.
//
// A rule with B0 turns the empty plane on. Patterns then hold the cells that differ from the
// background, so that they stay finite.
class Rule {
 public:
  // Bit i is the next state of a cell whose neighbourhood, read in the order NW N NE W centre E
  // SW S SE as a binary number with NW highest, equals i.
  using Table = std::bitset<512>;

  // Later releases may add to the list.
  enum class Family {
    kTwoState,  // On the 3 by 3 neighbourhood. Wolfram's rules are among these.
    kGenerations,
    kHistory,
    kSuper,
    kInvestigator,
    kLargerThanLife,  // And HROT.
    kTable,           // From a rule file, or one of von Neumann's.
    kMargolus,
  };

  struct Named {
    std::string_view name;
    std::string_view notation;
  };

  // Conway's Life, B3/S23.
  Rule() = default;

  // Reads any notation or name, with any grid. Anything else is InvalidArgument, with a message
  // that quotes the rule.
  static absl::StatusOr<Rule> Parse(std::string_view text);
  static absl::StatusOr<Rule> Parse(std::string_view text, const RuleOptions& options);
  // The well-known names of two-state rules, in an order that suits a menu.
  static std::span<const Named> Names();
  // The hundreds of names that forum posts use. Parse refuses a few, and says why.
  static std::span<const Named> ForumNames();
  // The folders that hold rule files: the user's own, and then Golly's. They need not exist.
  static std::vector<std::filesystem::path> Folders();

  // The canonical spelling, which Parse reads, and Golly too if it has the notation.
  const std::string& ToString() const;
  Family family() const;
  // From 2 to 256. State 0 is the background.
  int states() const;
  // The furthest that anything can travel in one generation.
  int range() const;
  const Grid& grid() const;
  Lattice lattice() const;
  // The two-state rule that this is, or is based on. It is all zeros for kLargerThanLife, kTable
  // and kMargolus. Of an alternating rule, it is the first.
  const Table& table() const;
  // Whether the background is on in odd generations and off in even ones.
  bool Strobes() const;
  // 2 if the same cells evolve differently from an odd generation and from an even one, as under a
  // rule that strobes, alternates or has blocks. Otherwise it is 1.
  int phases() const;
  int PhaseAt(const BigInt& generation) const { return int{phases() == 2 && generation.Bit(0)}; }
  // Whether every pattern has just one past, to which Universe::Advance can go.
  bool IsReversible() const;

  // Whether some states only mark a cell. The live states are then the odd ones.
  bool HasMarks() const { return family() == Family::kHistory || family() == Family::kSuper; }
  // These two are about a turn of the lattice. The first says whether a turned pattern is proved
  // to evolve as the turned image of the original, on the unbounded plane.
  bool HasSymmetry(Symmetry turn) const;
  // What a state becomes. It differs only if it stands for a direction.
  int Turned(int state, Symmetry turn) const;

  // What the state means, as in "Electron head". It may come from a file, and is empty if unknown.
  std::string StateName(int state) const;
  // The state that people most often draw in.
  int usual_state() const;
  // The rule's own colour for the state, as 0xFFRRGGBB. It suits the colour of state 0.
  uint32_t StateColour(int state) const;
  // The rule's file, unless that comes with Lifescope or Golly. A saved pattern must hold it too,
  // since it may be found nowhere else.
  std::string_view file_text() const;
  // Slips in the rule's file that did not keep it from being read.
  std::span<const std::string> warnings() const;

  // The shift that puts the cells of `box` on the grid. It is (0, 0) if they are on it, and
  // otherwise centres them along each side that they overhang. FailedPrecondition if they do not
  // fit.
  absl::StatusOr<Point> ShiftOntoGrid(const Rect& box) const;

  // Fails with InvalidArgument if there is no such grid, or this rule cannot run on it.
  absl::StatusOr<Rule> WithGrid(const Grid& grid) const;
  // The History rule that has the same base. Fails with InvalidArgument if there is none.
  absl::StatusOr<Rule> WithHistory() const;
  // The base of a rule that has marks, and otherwise this rule.
  Rule WithoutMarks() const;

  // Equal rules act alike. Spelling does not matter, but a table never equals another kind of rule.
  friend bool operator==(const Rule& a, const Rule& b) { return a.ActsLike(b); }

 private:
  friend class RuleAccess;

  const RuleDefinition& definition() const;
  bool ActsLike(const Rule& other) const;

  // Shared, because every Snapshot holds a Rule. Null stands for Life.
  std::shared_ptr<const RuleDefinition> definition_;
};

}  // namespace lifescope

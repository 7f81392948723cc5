#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "formats/detection.h"
#include "formats/limits.h"
#include "formats/rule_choice.h"
#include "formats/text/line_reader.h"
#include "lifescope/pattern_file.h"
#include "store/node_store.h"

namespace lifescope {

// What every format's reader works with: the lines, and the facts gathered from them. A reader
// returns the cells, or a bare cause to which the caller adds the file and line.
class ReadContext {
 public:
  ReadContext(std::shared_ptr<NodeStore> store, LineReader& lines, const Detection& detection,
              const ReadOptions& options, RuleOptions rule_lookup);

  const std::shared_ptr<NodeStore>& store() const { return store_; }
  const Interrupt& interrupt() const { return interrupt_; }
  const Detection& detection() const { return detection_; }
  bool NextLine() { return lines_.Next(); }
  const Line& line() const { return lines_.line(); }
  // An error is put down to the present line, unless the reader blames an earlier one.
  void Blame(int64_t line_number) { blamed_line_ = line_number; }
  int64_t line_at_fault() const { return blamed_line_ != 0 ? blamed_line_ : line().number; }

  RuleChoice& rules() { return rules_; }
  const RuleChoice& rules() const { return rules_; }
  absl::Status SetRule(std::string_view text);
  absl::Status SetGeneration(std::string_view text);
  const BigInt& generation() const { return generation_; }
  // The cell that the positions in a LifeViewer script count from.
  const Point& script_origin() const { return script_origin_; }
  void set_script_origin(Point origin) { script_origin_ = std::move(origin); }

  // Keeps `text`, which is part of the present line, as a comment.
  void AddComment(std::string_view text);
  // Keeps a line that opens with #N, #O, #C or any other '#'.
  void AddHashComment() { AddHashComment(line().text); }
  void AddHashComment(std::string_view text);
  // Keeps a comment that may be "Name: ..." or "Author: ...".
  void AddLabelledComment(std::string_view text);

  void Warn(std::string warning);
  void NoteSecondPattern();
  // Notes that the file holds something that is not kept.
  void MarkPartial() { result_.partial = true; }

  // Fails if the file's rule has no such state.
  absl::Status CheckState(uint64_t state) const {
    return std::cmp_less(state, rules_.states_in_file()) ? absl::OkStatus() : NoSuchState(state);
  }

  // Counts cells that are about to be placed. Returns false past the limit; see TooManyCells.
  bool CountCells(int64_t count) { return (cells_ += count) <= kMaxListedCells; }

  absl::StatusOr<Snapshot> Moved(const Snapshot& cells, const Point& offset) const;
  // Gives the cells their rule and generation, and makes them fit that rule.
  absl::StatusOr<LoadedPattern> Finish(Snapshot cells) &&;

 private:
  void WarnOfRuleInComments();
  void SetOrComment(std::string& field, std::string_view text);
  absl::Status NoSuchState(uint64_t state) const;
  absl::StatusOr<Snapshot> InRule(const Snapshot& cells, const Rule& rule) const;
  absl::StatusOr<Snapshot> InChosenRule(const Snapshot& cells);
  absl::StatusOr<Snapshot> WithoutMarks(const Snapshot& cells);
  absl::StatusOr<Snapshot> OnGrid(const Snapshot& cells);

  std::shared_ptr<NodeStore> store_;
  LineReader& lines_;
  const Detection& detection_;
  Interrupt interrupt_;
  RuleChoice rules_;
  bool keeps_marks_;
  BigInt generation_;
  Point script_origin_;
  int64_t blamed_line_ = 0;
  int64_t cells_ = 0;
  uint64_t comment_bytes_ = 0;
  LoadedPattern result_;
};

absl::Status TooManyCells();
// `text` starts with the offending character.
absl::Status UnexpectedCharacter(std::string_view text);

// Reads a pair of integers, which may be large. Text that is not such a pair is InvalidArgument.
absl::StatusOr<Point> ParseCoordinates(std::string_view text);

}  // namespace lifescope

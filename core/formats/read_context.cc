#include "formats/read_context.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/embedded_rules.h"
#include "formats/script_pastes.h"
#include "tree/access.h"
#include "tree/state_algebra.h"

namespace lifescope {
namespace {

// The space after a comment's tag belongs to the tag; further ones are the author's layout.
std::string_view AfterTag(std::string_view text) {
  return text.substr(!text.empty() && IsBlank(text[0]) ? 1 : 0);
}

}  // namespace

ReadContext::ReadContext(std::shared_ptr<NodeStore> store, LineReader& lines,
                         const Detection& detection, const ReadOptions& options,
                         RuleOptions rule_lookup)
    : store_(std::move(store)),
      lines_(lines),
      detection_(detection),
      interrupt_(options.stop),
      rules_(options, std::move(rule_lookup)),
      keeps_marks_(options.marks) {}

absl::Status ReadContext::SetRule(std::string_view text) {
  if (Trim(text).empty()) return absl::OkStatus();
  return rules_.SetFileRule(Trim(text));
}

absl::Status ReadContext::SetGeneration(std::string_view text) {
  std::string digits(Trim(text));
  std::erase(digits, ',');
  const absl::StatusOr<BigInt> generation = ParseInteger(digits, "the generation");
  if (absl::IsOutOfRange(generation.status())) return generation.status();
  if (!generation.ok()) {
    return absl::InvalidArgumentError(Quoted(Trim(text)) + " is not a generation");
  }
  generation_ = *generation;
  return absl::OkStatus();
}

void ReadContext::AddComment(std::string_view text) {
  std::vector<std::string>& comments = result_.info.comments;
  comment_bytes_ += text.size();
  if (comment_bytes_ > kMaxCommentBytes || comments.size() == kMaxCommentLines) {
    Warn(comments.size() == kMaxCommentLines
             ? "comments past the limit of 1,000,000 lines were left out"
             : "comments past the limit of 16 MiB were left out");
    MarkPartial();
  } else if (line().continued && !comments.empty()) {
    comments.back() += text;
  } else if (!text.empty() || !comments.empty()) {
    comments.emplace_back(text);
  }
}

void ReadContext::SetOrComment(std::string& field, std::string_view text) {
  if (field.empty()) {
    field = Trim(text);
  } else {
    AddComment(Trim(text));
  }
}

void ReadContext::AddHashComment(std::string_view text) {
  if (line().continued) return AddComment(text);
  // A tag is one letter on its own, so "#Not a name" keeps all its words.
  const bool tagged = text.size() == 2 || (text.size() > 2 && IsBlank(text[2]));
  const char tag = tagged ? text[1] : '\0';
  if (tag == 'N') return SetOrComment(result_.info.name, text.substr(2));
  if (tag == 'O') return SetOrComment(result_.info.author, text.substr(2));
  AddComment(AfterTag(text.substr(tag == 'C' || tag == 'c' || tag == 'D' ? 2 : 1)));
}

void ReadContext::AddLabelledComment(std::string_view text) {
  if (line().continued) return AddComment(text);
  for (const auto& [label, field] :
       {std::pair{std::string_view("Name:"), &result_.info.name},
        std::pair{std::string_view("Author:"), &result_.info.author}}) {
    if (field->empty() && StartsWithIgnoringCase(TrimStart(text), label)) {
      *field = Trim(TrimStart(text).substr(label.size()));
      return;
    }
  }
  AddComment(AfterTag(text));
}

void ReadContext::Warn(std::string warning) {
  constexpr size_t kMostWarnings = 100;
  if (result_.warnings.size() < kMostWarnings &&
      std::ranges::find(result_.warnings, warning) == result_.warnings.end()) {
    result_.warnings.push_back(std::move(warning));
  }
}

void ReadContext::NoteSecondPattern() {
  Warn("there is more than one pattern here; only the first was opened");
  MarkPartial();
}

void ReadContext::WarnOfRuleInComments() {
  for (const std::string& comment : result_.info.comments) {
    const std::optional<std::string_view> named = RuleInLabel(comment);
    if (!named) continue;
    const RuleOptions built_in{.folders = std::vector<std::filesystem::path>()};
    if (Rule::Parse(*named, built_in).value_or(Rule()) != Rule()) {
      Warn("a comment names the rule " + Quoted(*named) + ", but the file's rule is Life");
    }
    return;
  }
}

absl::Status ReadContext::NoSuchState(uint64_t state) const {
  return absl::InvalidArgumentError(absl::StrCat("cell state ", state,
                                                 " does not exist here: the states are 0 to ",
                                                 rules_.states_in_file() - 1));
}

absl::StatusOr<Snapshot> ReadContext::Moved(const Snapshot& cells, const Point& offset) const {
  TreeBuilder builder(store_, interrupt_);
  const auto shift = [&](Tree plane) { return Shifted(builder, plane, offset); };
  return builder.Finish(EachPlane(AdoptedPlanes(builder, cells), shift), cells.rule(), 0);
}

absl::StatusOr<Snapshot> ReadContext::InRule(const Snapshot& cells, const Rule& rule) const {
  if (!SnapshotAccess::StateTreeOf(cells).HasHigherStates()) return cells.WithRule(rule);
  TreeBuilder builder(store_, interrupt_);
  return builder.Finish(WithStatesChanged(builder, AdoptedPlanes(builder, cells),
                                          StateChange::Between(cells.rule(), rule)),
                        rule, 0);
}

absl::StatusOr<Snapshot> ReadContext::InChosenRule(const Snapshot& cells) {
  ASSIGN_OR_RETURN(Snapshot changed, InRule(cells.WithRule(rules_.file_rule()), rules_.rule()));
  if (changed.HasSameCells(cells)) return changed;
  MarkPartial();
  const BigInt dropped = cells.Population() - changed.Population();
  Warn("some states have no place in the rule " + Quoted(rules_.rule().ToString()) +
       ", so any live cells in them were put in state 1" +
       (dropped == 0 ? "" : "; dying or dead cells that were left out: " + ShortForm(dropped)));
  return changed;
}

absl::StatusOr<Snapshot> ReadContext::WithoutMarks(const Snapshot& cells) {
  constexpr int kBoundary = 6;
  ASSIGN_OR_RETURN(Snapshot plain, InRule(cells, cells.rule().WithoutMarks()));
  if (!plain.HasSameCells(cells)) MarkPartial();
  TreeBuilder builder(store_, interrupt_);
  if (!WhereStateIs(builder, AdoptedPlanes(builder, cells), kBoundary).empty())
    Warn(
        "cells in state 6 kill their neighbours, so without marks the pattern evolves differently");
  RETURN_IF_ERROR(builder.status());
  return plain;
}

absl::StatusOr<Snapshot> ReadContext::OnGrid(const Snapshot& cells) {
  const Grid& grid = cells.rule().grid();
  if (!grid.IsBounded() || cells.IsEmpty()) return cells;
  const Rect box = *cells.Bounds();
  const absl::StatusOr<Point> shift = cells.rule().ShiftOntoGrid(box);
  if (!shift.ok()) {
    Warn(std::string(shift.status().message()));
    return cells;
  }
  if (*shift == Point()) return cells;
  Warn("the pattern was moved by (" + ShortForm(shift->x) + ", " + ShortForm(shift->y) +
       ") onto the bounded grid " + grid.Suffix());
  return Moved(cells, *shift);
}

absl::StatusOr<LoadedPattern> ReadContext::Finish(Snapshot cells) && {
  const Rule& rule = rules_.rule();
  if (!rules_.is_replaced()) {
    for (const std::string& warning : rule.warnings()) Warn(warning);
    if (rule == Rule()) WarnOfRuleInComments();
  }
  ASSIGN_OR_RETURN(cells, PlacePastes(*this, std::move(cells), result_.info.comments));
  const bool placed =
      TraitsOf(detection_.format).holds_position || detection_.format == Format::kMCell;
  if (rule.grid().IsBounded() && !placed && !cells.IsEmpty()) {
    const Rect box = *cells.Bounds();
    ASSIGN_OR_RETURN(cells, Moved(cells, rule.grid().CornerOfCentred(box) - box.Corner()));
  }
  ASSIGN_OR_RETURN(cells, InChosenRule(cells));
  if (!keeps_marks_ && rule.HasMarks()) {
    ASSIGN_OR_RETURN(cells, WithoutMarks(cells));
  }
  ASSIGN_OR_RETURN(cells, OnGrid(cells));
  std::vector<std::string>& comments = result_.info.comments;
  while (!comments.empty() && comments.back().empty()) comments.pop_back();
  if (generation_ < 0 && !rule.IsReversible()) {
    const int counted_from = rule.PhaseAt(generation_);
    Warn(absl::StrCat("generation ", ShortForm(generation_), " was taken as ", counted_from));
    generation_ = counted_from;
  }
  result_.snapshot = cells.WithGeneration(generation_);
  if (rules_.file_rule_failed()) MarkPartial();
  result_.format = detection_.format;
  return std::move(result_);
}

absl::Status TooManyCells() {
  return absl::OutOfRangeError(absl::StrCat("past the limit of ", WithCommas(kMaxListedCells),
                                            " live cells; only macrocell files can hold more"));
}

absl::Status UnexpectedCharacter(std::string_view text) {
  size_t length = 1;
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  return absl::InvalidArgumentError("unexpected character " + Quoted(text.substr(0, length)));
}

absl::StatusOr<Point> ParseCoordinates(std::string_view text) {
  std::string spaced(text);
  if (const size_t comma = spaced.find(','); comma != std::string::npos) spaced[comma] = ' ';
  std::string_view rest = spaced;
  const absl::StatusOr<BigInt> x = ParseInteger(TakeWord(rest), "the position");
  const absl::StatusOr<BigInt> y = ParseInteger(TakeWord(rest), "the position");
  for (const absl::Status& status : {x.status(), y.status()}) {
    if (absl::IsOutOfRange(status)) return status;
  }
  if (!x.ok() || !y.ok() || !Trim(rest).empty()) {
    return absl::InvalidArgumentError(Quoted(Trim(text)) + " is not a coordinate pair");
  }
  return Point{*x, *y};
}

}  // namespace lifescope

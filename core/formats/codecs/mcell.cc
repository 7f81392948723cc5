#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/codecs/mcell_rule.h"
#include "formats/codecs/run_length.h"

namespace lifescope {
namespace {

class MCellReader {
 public:
  explicit MCellReader(ReadContext& context)
      : context_(context), decoder_(context, RunLengthDecoder::Dialect::kMCell, {}) {}

  absl::StatusOr<Snapshot> Read() {
    std::string keyword;
    while (context_.NextLine()) {
      const Line& line = context_.line();
      std::string_view value = line.text;
      if (!line.continued) keyword = Lowercase(TakeWord(value));
      if (keyword == "#l") {
        if (!std::exchange(has_cells_, true)) RETURN_IF_ERROR(SetRule());
        RETURN_IF_ERROR(decoder_.Feed(value).status());
      } else if (keyword == "#d") {
        context_.AddLabelledComment(value);
      } else if (!keyword.empty() && line.opener != '#') {
        return UnexpectedCharacter({&line.opener, 1});
      } else {
        ReadSetting(keyword, Trim(value));
      }
    }
    const int states_so_far = context_.rules().states_in_file();
    RETURN_IF_ERROR(SetRule());
    if (has_cells_ && context_.rules().states_in_file() > states_so_far) {
      return absl::InvalidArgumentError("the rule must be named before the first #L line");
    }
    ASSIGN_OR_RETURN(const Snapshot cells, decoder_.Finish());
    const Grid& grid = context_.rules().rule().grid();
    if (!grid.IsBounded() || cells.IsEmpty()) return cells;
    return context_.Moved(cells, grid.CornerOfCentred(*cells.Bounds()));
  }

 private:
  static constexpr size_t kLongestNotation = 100'000;

  void ReadSetting(const std::string& keyword, std::string_view value) {
    if (keyword == "#game") {
      rule_.game = value;
      rule_line_ = context_.line().number;
    } else if (keyword == "#rule") {
      if (rule_.notation.empty() && rule_.golly_name.empty()) rule_line_ = context_.line().number;
      if (rule_.notation.empty() ||
          (rule_.HasLongNotation() && rule_.notation.size() < kLongestNotation)) {
        rule_.notation += value;
      }
    } else if (keyword == "#golly" && rule_.golly_name.empty()) {
      rule_.golly_name = value;
      rule_.golly_name_is_first = rule_.notation.empty();
      if (rule_.golly_name_is_first) rule_line_ = context_.line().number;
    } else if (keyword == "#board") {
      rule_.board = value;
    } else if (keyword == "#wrap") {
      rule_.wraps = value == "1";
    } else if (keyword == "#div" && StartsWithIgnoringCase(value, "#SYSTEM,act=1")) {
      context_.Warn("MCell's diversities, such as noise and black holes, are not run");
      context_.MarkPartial();
    }
  }

  absl::Status SetRule() {
    const absl::StatusOr<std::string> spelling = rule_.Spelling();
    absl::Status status = spelling.ok() ? context_.SetRule(*spelling)
                                        : context_.rules().RefuseFileRule(spelling.status());
    if (!status.ok()) context_.Blame(rule_line_);
    return status;
  }

  ReadContext& context_;
  RunLengthDecoder decoder_;
  MCellRule rule_;
  int64_t rule_line_ = 0;
  bool has_cells_ = false;
};

}  // namespace

absl::StatusOr<Snapshot> ReadMCell(ReadContext& context) { return MCellReader(context).Read(); }

}  // namespace lifescope

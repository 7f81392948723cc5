#include <algorithm>
#include <vector>

#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "lifescope/formats.h"
#include "tree/row_scan.h"
#include "tree/run_plotter.h"

namespace lifescope {
namespace {

constexpr std::string_view kApgDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int kStripRows = 5;
constexpr int kLongestGap = 39;

struct Address {
  std::string_view code;
  std::string_view rule;
};

Address SplitAddress(std::string_view text) {
  constexpr std::string_view kMarker = "/object/";
  const size_t marker = text.find(kMarker);
  if (marker == std::string_view::npos) return {text, {}};
  text = text.substr(marker + kMarker.size());
  text = text.substr(0, text.find_first_of("?#"));
  const size_t slash = std::min(text.find('/'), text.size());
  const std::string_view rest = text.substr(std::min(slash + 1, text.size()));
  return {text.substr(0, slash), rest.substr(0, rest.find('/'))};
}

bool HoldsNoCells(std::string_view code) {
  return (code.starts_with("yl") && code.size() > 2 && IsDigit(code[2])) ||
         code.starts_with("zz_") || code.starts_with("ov_");
}

void AppendGap(int columns, std::string& code) {
  for (; columns > kLongestGap; columns -= kLongestGap) code += "yz";
  if (columns >= 4) {
    code.append({'y', kApgDigits[columns - 4]});
  } else if (columns > 0) {
    code += "0wx"[columns - 1];
  }
}

// Decodes the part of an apgcode after the underscore.
class StripDecoder {
 public:
  explicit StripDecoder(ReadContext& context) : plotter_(context.store(), context.interrupt()) {}

  absl::Status Feed(std::string_view code) {
    for (; !code.empty(); code.remove_prefix(1)) {
      const auto value = static_cast<int64_t>(kApgDigits.find(code[0]));
      if (value < 0) return UnexpectedCharacter(code);
      if (std::exchange(gap_follows_, false)) {
        x_ += 4 + value;
      } else if (code[0] == 'z') {
        x_ = 0;
        y_ += kStripRows;
      } else if (code[0] == 'y') {
        gap_follows_ = true;
      } else if (code[0] >= 'w') {
        x_ += code[0] == 'w' ? 2 : 3;
      } else {
        PlotColumn(value);
      }
    }
    return plotter_.status();
  }

  absl::StatusOr<Snapshot> Finish() {
    if (gap_follows_) return absl::InvalidArgumentError("truncated: the apgcode ends in 'y'");
    return plotter_.Finish();
  }

 private:
  void PlotColumn(int64_t cells) {
    for (int row = 0; row < kStripRows; ++row) {
      if ((cells >> row & 1) != 0) plotter_.Plot(x_, y_ + row, 1);
    }
    ++x_;
  }

  RunPlotter plotter_;
  int64_t x_ = 0;
  int64_t y_ = 0;
  bool gap_follows_ = false;
};

}  // namespace

bool LooksLikeApgcode(std::string_view text) {
  if (std::ranges::any_of(text, IsBlank)) return false;
  const std::string_view code = SplitAddress(text).code;
  if (HoldsNoCells(code)) return true;
  const size_t underscore = code.find_first_not_of("0123456789", 2);
  return (code.starts_with("xs") || code.starts_with("xp") || code.starts_with("xq")) &&
         underscore != std::string_view::npos && underscore > 2 && code[underscore] == '_';
}

absl::StatusOr<Snapshot> ReadApgcode(ReadContext& context) {
  // A bare code is decoded a piece at a time. An address has its rule at the end, so it is
  // gathered.
  constexpr size_t kLongestAddress = size_t{8} << 20;
  std::string text;
  while (context.NextLine()) {
    text += context.line().text;
    if (!context.line().unfinished && !text.empty()) break;
    if (SplitAddress(text).code.size() == text.size() && !text.empty()) break;
    if (text.size() > kLongestAddress) {
      return absl::OutOfRangeError("the address is past the limit of 8 MiB");
    }
  }
  const auto [code, rule] = SplitAddress(text);
  if (HoldsNoCells(code)) {
    return absl::InvalidArgumentError("the apgcode " + Quoted(code) +
                                      " is in a format that holds no cells");
  }
  RETURN_IF_ERROR(context.SetRule(rule));
  StripDecoder decoder(context);
  RETURN_IF_ERROR(decoder.Feed(code.substr(code.find('_') + 1)));
  while (context.NextLine()) RETURN_IF_ERROR(decoder.Feed(context.line().text));
  return decoder.Finish();
}

std::string ApgcodeBody(const Snapshot& snapshot) {
  if (snapshot.IsEmpty()) return "0";
  std::vector<std::vector<uint8_t>> strips;
  ForEachRun(snapshot, [&](const CellRun& run) {
    strips.resize(run.y / kStripRows + 1);
    std::vector<uint8_t>& columns = strips.back();
    columns.resize(std::max<size_t>(columns.size(), run.x + run.length));
    for (int64_t x = run.x; x < run.x + run.length; ++x) columns[x] |= 1 << run.y % kStripRows;
    return true;
  });
  std::string code;
  for (const std::vector<uint8_t>& columns : strips) {
    if (&columns != &strips.front()) code += 'z';
    int gap = 0;
    for (const uint8_t column : columns) {
      if (column == 0) {
        ++gap;
      } else {
        AppendGap(std::exchange(gap, 0), code);
        code += kApgDigits[column];
      }
    }
  }
  return code;
}

}  // namespace lifescope

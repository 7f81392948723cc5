// David Bell's dblife saves the keys that would draw the pattern. A number repeats the next key,
// which may be the end of the line.

#include <algorithm>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "rules/notation/scanner.h"
#include "tree/run_plotter.h"

namespace lifescope {
namespace {

class DblifeReader {
 public:
  explicit DblifeReader(ReadContext& context)
      : context_(context), plotter_(context.store(), context.interrupt()) {}

  absl::StatusOr<Snapshot> Read() {
    bool has_rows = false;
    while (context_.NextLine()) {
      const Line& line = context_.line();
      if (line.opener == '#') {
        context_.AddHashComment();
      } else if (line.opener == '!') {
        context_.AddLabelledComment(line.text.substr(line.continued ? 0 : 1));
      } else if (const auto cursor = has_rows ? std::nullopt : DblifeCursor(line.text)) {
        plotter_.SetOrigin(*cursor);
      } else if (has_rows || !line.text.empty()) {
        has_rows = true;
        RETURN_IF_ERROR(ReadRow(line));
      }
    }
    return plotter_.Finish();
  }

 private:
  // Moves `coordinate` on by the count, which it returns.
  absl::StatusOr<int64_t> Advance(int64_t& coordinate) {
    const int64_t count = std::max<int64_t>(std::exchange(count_, 0), 1);
    coordinate += count;
    if (coordinate < Scanner::kHuge) return count;
    return absl::OutOfRangeError("the counts add up past the limit of 10^15");
  }

  absl::Status ReadRow(const Line& line) {
    for (std::string_view text = line.text; !text.empty(); text.remove_prefix(1)) {
      const char key = text[0];
      if (IsDigit(key) && (key != '0' || count_ != 0)) {
        count_ = std::min(count_ * 10 + (key - '0'), Scanner::kHuge);
        continue;
      }
      const bool alive = key == 'O' || key == 'o' || key == '*';
      if (!alive && key != '.') return UnexpectedCharacter(text);
      ASSIGN_OR_RETURN(const int64_t count, Advance(x_));
      if (!alive) continue;
      if (!context_.CountCells(count)) return TooManyCells();
      plotter_.Plot(x_ - count, y_, count);
    }
    if (!line.unfinished) {
      x_ = 0;
      RETURN_IF_ERROR(Advance(y_).status());
    }
    return plotter_.status();
  }

  ReadContext& context_;
  RunPlotter plotter_;
  int64_t x_ = 0;
  int64_t y_ = 0;
  int64_t count_ = 0;
};

}  // namespace

std::optional<Point> DblifeCursor(std::string_view line) {
  if (!line.ends_with("@!")) return std::nullopt;
  Scanner keys(line.substr(0, line.size() - 2));
  Point cursor;
  while (!keys.AtEnd()) {
    const int64_t sign = keys.Take("-") ? -1 : 1;
    const int64_t count = sign * keys.TakeNumber().value_or(1);
    if (keys.Take("h")) {
      cursor.x -= count;
    } else if (keys.Take("l")) {
      cursor.x += count;
    } else if (keys.Take("k")) {
      cursor.y -= count;
    } else if (keys.Take("j")) {
      cursor.y += count;
    } else {
      return std::nullopt;
    }
  }
  return cursor;
}

absl::StatusOr<Snapshot> ReadDblife(ReadContext& context) { return DblifeReader(context).Read(); }

}  // namespace lifescope

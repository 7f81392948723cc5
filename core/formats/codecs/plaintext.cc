#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/codecs/picture_rows.h"
#include "tree/row_scan.h"

namespace lifescope {

absl::StatusOr<Snapshot> ReadPlaintext(ReadContext& context) {
  const Detection& detection = context.detection();
  if (detection.drawing) return ReadDrawing(context, *detection.drawing);
  RunPlotter plotter(context.store(), context.interrupt());
  int64_t x = 0;
  int64_t y = -1;
  while (context.NextLine()) {
    const Line& line = context.line();
    if (line.opener == '#') {
      context.AddHashComment();
    } else if (y >= 0 && !line.continued && StartsWithIgnoringCase(line.text, "!Name:")) {
      context.NoteSecondPattern();
      break;
    } else if (line.opener == '!') {
      context.AddLabelledComment(line.text.substr(line.continued ? 0 : 1));
    } else if (line.opener == '\0' && !line.unfinished && !line.continued) {
      if (y >= 0) ++y;  // Empty lines count only between rows.
    } else {
      if (!line.continued) {
        ++y;
        x = static_cast<int64_t>(line.indent - std::min(line.indent, detection.shared_indent));
        if (x > 0 && detection.has_dots) {
          return absl::InvalidArgumentError(
              "unexpected character ' ': this row is indented further than others");
        }
      }
      RETURN_IF_ERROR(PlotPictureRow(context, plotter, line.text, !detection.has_dots, x, y));
    }
  }
  return plotter.Finish();
}

absl::Status WritePlaintext(const Snapshot& snapshot, const PatternInfo& info, TextWriter& out) {
  const Rect bounds = snapshot.Bounds().value_or(Rect());
  if ((bounds.width + 1) * bounds.height > kMaxTextBytes / 2)
    return TooLargeFor("plaintext", snapshot);

  // Even an empty name is written, because the '!' marks the format.
  if (info.name.empty()) out.Write("!Name:\n");
  out.WriteInfo(info, "!Name: ", "!Author: ", "! ");
  const int64_t width = Narrow(bounds.width);
  int64_t x = 0;
  int64_t y = 0;
  const auto finish_row = [&] {
    out.WriteRepeated('.', width - std::exchange(x, 0));
    out.Write("\n");
    ++y;
  };
  out.ExpectWork(snapshot.Population().ToDouble());
  ForEachRun(snapshot, [&](const CellRun& run) {
    while (y < run.y && out.NoteWork(0)) finish_row();
    out.WriteRepeated('.', run.x - x);
    out.WriteRepeated('O', run.length);
    x = run.x + run.length;
    return out.NoteWork(run.length);
  });
  if (!snapshot.IsEmpty()) finish_row();
  return absl::OkStatus();
}

}  // namespace lifescope

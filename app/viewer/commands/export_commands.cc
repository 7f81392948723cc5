#include "base/geometry.h"
#include "base/path_text.h"
#include "base/platform.h"
#include "lifescope/export.h"
#include "viewer/commands/commands.h"
#include "viewer/commands/file_commands.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/paths.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

std::filesystem::path AskForExportPath(WindowParts& parts, const QString& kind,
                                       const QString& extension) {
  return AskForSavePath(parts, "Export " + kind, FileStemOf(parts.document.frame()) + extension,
                        {{kind, {extension}}});
}

// `write` runs on the worker.
void ExportTo(WindowParts& parts, const std::filesystem::path& path,
              const std::function<absl::Status(const Runner::JobContext&)>& write) {
  if (path.empty()) return;
  parts.document.Compute(
      "Exporting",
      [=](const Runner::JobContext& job) -> absl::StatusOr<QString> {
        RETURN_IF_ERROR(WithPlace(write(job), PathToUtf8(path)));
        return PathToQt(path);
      },
      [&parts](const QString& written) { parts.Advise("Exported " + written); });
}

void ExportPictures(WindowParts& parts, PictureKind kind) {
  const Snapshot snapshot = parts.document.snapshot();
  const std::optional<PictureOrder> order = AskForPicture(parts, kind);
  if (!order) return;
  const std::filesystem::path path = kind == PictureKind::kPng
                                         ? AskForExportPath(parts, "Picture", ".png")
                                         : AskForExportPath(parts, "Animation", ".gif");
  ExportTo(parts, path, [=](const Runner::JobContext& job) {
    Universe& universe = job.explorer.universe();
    PictureRequest request = order->request;
    request.progress = job.report;
    if (order->framing == PictureOrder::Framing::kFitted) {
      RETURN_IF_ERROR(FrameWholePattern(universe, snapshot, request, job.stop));
    } else if (order->framing == PictureOrder::Framing::kPattern) {
      ASSIGN_OR_RETURN(const std::optional<Rect> bounds,
                       BoundsOfShot(universe, snapshot, request.shot, job.stop));
      ASSIGN_OR_RETURN(request.viewport,
                       ViewAtCellSize(Grown(bounds.value_or(Rect()), PictureOrder::kMargin),
                                      order->cell_pixels, snapshot.rule().lattice()));
    }
    return ExportPicture(universe, snapshot, request, path, job.stop);
  });
}

void ExportPopulations(WindowParts& parts) {
  std::string table = "generation,population\n";
  const PopulationLog& log = parts.document.frame().log;
  auto sample = log.begin();
  const auto add_samples_before = [&](const BigInt& end) {
    for (; sample != log.end() && (*sample)->generation < end; ++sample)
      table += (*sample)->generation.ToString() + "," + (*sample)->population.ToString() + "\n";
  };
  // The log has both sides of an edit, so a stretch gives only the generations that the log lacks.
  for (const PopulationCounter::Stretch& stretch : parts.population_counter.Stretches()) {
    for (size_t i = 0; i < stretch.populations.size(); ++i) {
      const BigInt generation = stretch.first + i;
      add_samples_before(generation);
      if (sample == log.end() || (*sample)->generation != generation)
        table += generation.ToString() + "," + std::to_string(stretch.populations[i]) + "\n";
    }
  }
  if (!log.empty()) add_samples_before(log.back()->generation + 1);
  const std::filesystem::path path = AskForExportPath(parts, "Populations", ".csv");
  ExportTo(parts, path, [=](const Runner::JobContext& job) {
    return platform::WriteWholeFile(path, job.stop,
                                    [&](const platform::ByteSink& sink) { return sink(table); });
  });
}

}  // namespace

void AddExportCommands(WindowParts& parts) {
  Actions& actions = parts.actions;
  actions.Add({"file.export_picture", "Export &Picture…",
               "Save the view, the selection or the pattern as a PNG", "Ctrl+E"},
              [&] { ExportPictures(parts, PictureKind::kPng); });
  actions.Add(
      {"file.export_animation", "Export Ani&mation…", "Save an animated GIF", "Ctrl+Shift+E"},
      [&] { ExportPictures(parts, PictureKind::kGif); });
  actions.Add({"file.export_csv", "Export Pop&ulations…", "Save the graph's figures as CSV"},
              [&] { ExportPopulations(parts); });
}

}  // namespace lifescope::viewer

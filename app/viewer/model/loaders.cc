#include "viewer/model/loaders.h"

#include <QUrl>
#include <memory>

#include "base/status.h"
#include "viewer/model/copied_cells.h"
#include "viewer/paths.h"

namespace lifescope::viewer {
namespace {

Loader SharedTextLoader(const std::string& name, const std::shared_ptr<const std::string>& text) {
  return [name, text](Universe& universe, const ReadOptions& options) {
    return ParsePattern(universe, *text, name, options);
  };
}

}  // namespace

Loader FileLoader(const std::filesystem::path& path, const std::string& zip_entry) {
  return [path, zip_entry](Universe& universe, ReadOptions options) {
    options.zip_entry = zip_entry;
    return ReadPatternFile(universe, path, options);
  };
}

Loader TextLoader(const std::string& name, std::string text) {
  return SharedTextLoader(name, std::make_shared<std::string>(std::move(text)));
}

Loader DataLoader(const QMimeData& data) {
  if (const auto* ours = dynamic_cast<const CopiedCells*>(&data))
    return SharedTextLoader("Pasted text", ours->shared_text());
  const std::filesystem::path file = FirstFileIn(data);
  return file.empty() ? TextLoader("Pasted text", data.text().toStdString()) : FileLoader(file);
}

absl::StatusOr<LoadedPattern> LoadWithRoom(const Loader& loader, const Runner::JobContext& job) {
  absl::StatusOr<LoadedPattern> pattern;
  RETURN_IF_ERROR(job.explorer.WithRoom([&] {
    pattern = loader(job.explorer.universe(), {.stop = job.stop, .progress = job.report});
    return pattern.status();
  }));
  return pattern;
}

std::filesystem::path FirstFileIn(const QMimeData& data) {
  return PathFromUrl(data.urls().value(0));
}

}  // namespace lifescope::viewer

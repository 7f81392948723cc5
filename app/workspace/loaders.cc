#include "workspace/loaders.h"

#include <memory>

#include "base/status.h"

namespace lifescope {

Loader FileLoader(const std::filesystem::path& path, const std::string& zip_entry) {
  return [path, zip_entry](Universe& universe, ReadOptions options) {
    options.zip_entry = zip_entry;
    return ReadPatternFile(universe, path, options);
  };
}

Loader TextLoader(const std::string& name, std::string text) {
  return TextLoader(name, std::make_shared<std::string>(std::move(text)));
}

Loader TextLoader(const std::string& name, const std::shared_ptr<const std::string>& text) {
  return [name, text](Universe& universe, const ReadOptions& options) {
    return ParsePattern(universe, *text, name, options);
  };
}

absl::StatusOr<LoadedPattern> LoadWithRoom(const Loader& loader, const Runner::JobContext& job) {
  absl::StatusOr<LoadedPattern> pattern;
  RETURN_IF_ERROR(job.explorer.WithRoom([&] {
    pattern = loader(job.explorer.universe(), {.stop = job.stop, .progress = job.report});
    return pattern.status();
  }));
  return pattern;
}

}  // namespace lifescope

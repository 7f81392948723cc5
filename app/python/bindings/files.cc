// Reading and writing patterns.

#include "base/path_text.h"
#include "base/text.h"
#include "lifescope/formats.h"
#include "lifescope/library.h"
#include "python/bindings/bindings.h"

namespace lifescope::python {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> EachPrintable(std::vector<std::string> lines) {
  for (std::string& line : lines) line = Printable(line);
  return lines;
}

py::object LoadedToPython(const LoadedPattern& loaded) {
  const PatternInfo& info = loaded.info;
  return py::make_tuple(loaded.snapshot, info.name, info.author, info.comments,
                        EachPrintable(loaded.warnings), loaded.partial);
}

absl::StatusOr<Format> WritableFormat(const std::string& key) {
  std::string keys;
  for (const FormatTraits& traits : AllFormats()) {
    if (traits.extension.empty()) continue;
    if (traits.key == key || traits.extension.substr(1) == key) return traits.format;
    keys.append(" ").append(traits.key);
  }
  return absl::InvalidArgumentError("cannot write " + Quoted(key) + "; the formats are:" + keys);
}

}  // namespace

void BindFiles(py::module_& module) {
  module.def("load", [](const fs::path& path, const std::optional<Rule>& rule, bool marks,
                        const std::string& zip_entry) {
    const auto read = [=](const Job::Context& context) {
      return ReadPatternFile(context.universe, path,
                             {.rule = rule,
                              .stop = context.stop,
                              .progress = context.ShareReporter(),
                              .marks = marks,
                              .zip_entry = zip_entry});
    };
    return StartJob(Length::kUnknown, read, &LoadedToPython);
  });
  module.def("parse", [](const std::string& bytes, const std::optional<Rule>& rule, bool marks) {
    const auto read = [=](const Job::Context& context) {
      return ParsePattern(context.universe, bytes, "text",
                          {.rule = rule, .stop = context.stop, .marks = marks});
    };
    return StartJob(Length::kUnknown, read, &LoadedToPython);
  });
  module.def("save", [](const fs::path& path, const Snapshot& pattern, const std::string& name,
                        const std::string& author, const std::vector<std::string>& comments) {
    return StartJob(Length::kUnknown,
                    [=](const Job::Context& context) -> absl::StatusOr<std::vector<std::string>> {
                      ASSIGN_OR_RETURN(auto warnings,
                                       WritePatternFile(path, pattern, {name, author, comments},
                                                        {context.stop, context.ShareReporter()}));
                      return EachPrintable(std::move(warnings));
                    });
  });
  module.def("to_text", [](const std::string& key, const Snapshot& pattern, const std::string& name,
                           const std::string& author, const std::vector<std::string>& comments,
                           const std::optional<Rect>& frame) {
    return StartJob(BriefIf(key != "plaintext" && key != "cells" && IsSmall(pattern)),
                    [=](const Job::Context& context)
                        -> absl::StatusOr<std::pair<std::string, std::vector<std::string>>> {
                      ASSIGN_OR_RETURN(const Format format, WritableFormat(key));
                      std::string text;
                      ASSIGN_OR_RETURN(auto warnings,
                                       WritePatternStream(AppendingTo(text), {format, false},
                                                          pattern, {name, author, comments},
                                                          {.stop = context.stop, .frame = frame}));
                      return std::pair(std::move(text), EachPrintable(std::move(warnings)));
                    });
  });
  module.def("save_bytes", [](const fs::path& path, const std::string& bytes) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) {
      const auto write = [&](const ByteSink& sink) { return sink(bytes); };
      return WithPlace(platform::WriteWholeFile(path, context.stop, write), PathToUtf8(path));
    });
  });
  module.def("check_replaceable", [](const fs::path& path) {
    return StartJob(Length::kBrief, [=](const Job::Context&) {
      RETURN_IF_ERROR(WithPlace(KindOfFileName(path).status(), PathToUtf8(path)));
      return WithPlace(platform::CheckReplaceable(path), PathToUtf8(path));
    });
  });
  module.def("user_folder", &platform::UserDataFolder);
  module.def("library_files", [] {
    py::list files;
    for (const LibraryFile& file : LibraryFiles())
      files.append(py::make_tuple(file.Name(), file.text));
    return files;
  });
}

}  // namespace lifescope::python

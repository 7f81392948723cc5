#include "rules/rule_file.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "base/path_text.h"
#include "base/platform.h"
#include "base/status.h"
#include "base/text.h"
#include "rules/own_rule_files.h"
#include "rules/rule_sections.h"

namespace lifescope {
namespace {

struct FoundFile : RuleOptions::File {
  bool came_with_pattern = false;
};

struct Section {
  SectionLines Lines() const { return {text, first_line}; }

  std::string_view tag;  // As in "@TABLE".
  std::string_view text;
  int64_t first_line;
};

std::vector<std::filesystem::path> FoldersOf(const RuleOptions& options) {
  return options.folders ? *options.folders : Rule::Folders();
}

absl::Status RuleFileTooLarge() {
  return absl::InvalidArgumentError("the rule file is past the limit of 16 MiB");
}

absl::StatusOr<std::string> ReadWholeFile(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const platform::File file, platform::File::OpenToRead(path));
  const uint64_t size = file.Size().value_or(0);
  if (size > kMaxRuleFileBytes) return RuleFileTooLarge();
  std::string text(size, '\0');
  ASSIGN_OR_RETURN(const size_t read, file.ReadAt(0, text));
  text.resize(read);
  return text;
}

absl::StatusOr<std::optional<FoundFile>> FindIn(const std::filesystem::path& folder,
                                                const std::string& name, bool came_with_pattern) {
  std::error_code error;
  const std::filesystem::path path = folder / PathFromUtf8(name);
  if (folder.empty() || !std::filesystem::is_regular_file(path, error)) return std::nullopt;
  absl::StatusOr<std::string> text = ReadWholeFile(path);
  RETURN_IF_ERROR(WithPlace(text.status(), PathToUtf8(path)));
  return FoundFile{{name, *std::move(text), PathToUtf8(path)}, came_with_pattern};
}

std::optional<FoundFile> FindOwn(const std::string& name) {
  for (const OwnRuleFile& own : OwnRuleFiles()) {
    if (name == std::string(own.name) + ".rule") return FoundFile{{name, std::string(own.text)}};
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<FoundFile>> FindFile(const std::string& name,
                                                  const RuleOptions& options) {
  const auto given = std::ranges::find(options.files, name, &RuleOptions::File::name);
  if (given != options.files.end()) return FoundFile{*given, true};
  ASSIGN_OR_RETURN(std::optional<FoundFile> found, FindIn(options.pattern_folder, name, true));
  for (const std::filesystem::path& folder : FoldersOf(options)) {
    if (found) return found;
    ASSIGN_OR_RETURN(found, FindIn(folder, name, false));
    if (!found) found = FindOwn(name);
  }
  return found ? found : FindOwn(name);
}

std::vector<Section> SectionsOf(const FoundFile& file) {
  std::string_view text = file.text;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // The older kinds of file are each one bare section.
  if (file.name.ends_with(".table")) return {{"@TABLE", text, file.first_line}};
  if (file.name.ends_with(".tree")) return {{"@TREE", text, file.first_line}};
  std::vector<Section> sections;
  for (int64_t number = file.first_line; !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    if (line.starts_with('@')) {
      sections.push_back({SplitAt(line, " \t\r\n#")[0], text.substr(0, 0), number + 1});
    } else if (!sections.empty()) {
      std::string_view& body = sections.back().text;
      body = {body.data(), body.size() + line.size()};
    }
  }
  return sections;
}

const Section* FindSection(const std::vector<Section>& sections, std::string_view tag) {
  const auto found = std::ranges::find(sections, tag, &Section::tag);
  return found == sections.end() ? nullptr : &*found;
}

absl::StatusOr<RuleDefinition> ReadTransitions(const FoundFile& file,
                                               const std::vector<Section>& sections) {
  const std::string& origin = file.origin.empty() ? file.name : file.origin;
  if (file.text.size() > kMaxRuleFileBytes) return WithPlace(RuleFileTooLarge(), origin);
  for (const Section& section : sections) {
    if (section.tag != "@TABLE" && section.tag != "@TREE") continue;
    SectionLines lines = section.Lines();
    absl::StatusOr<RuleDefinition> rule =
        section.tag == "@TABLE" ? ReadTableSection(lines) : ReadTreeSection(lines);
    RETURN_IF_ERROR(WithPlace(rule.status(), origin, lines.number()));
    return rule;
  }
  return WithPlace(absl::InvalidArgumentError("it has neither a @TABLE nor a @TREE"), origin,
                   file.first_line);
}

// One file that says all that `sections` do.
std::string JoinSections(std::string_view name, const std::vector<Section>& sections) {
  std::string text = "@RULE " + std::string(name) + "\n";
  for (const Section& section : sections) {
    if (section.tag != "@RULE") text.append(section.tag).append("\n");
    for (std::string_view rest = section.text; !rest.empty();) {
      const std::string_view line = TakeLine(rest);
      text.append(line.substr(0, line.find_first_of("\r\n"))).append("\n");
    }
  }
  return text;
}

}  // namespace

std::string RuleFileStem(std::string_view rule_name) {
  std::string stem(rule_name);
  std::ranges::replace_if(
      stem, [](char c) { return c == '/' || c == '\\' || c == '\0'; }, '_');
  return stem;
}

absl::StatusOr<std::optional<RuleDefinition>> LoadRuleFile(std::string_view name,
                                                           const RuleOptions& options) {
  const std::string stem = RuleFileStem(name);
  std::optional<FoundFile> file;
  for (const char* extension : {".rule", ".table", ".tree"}) {
    ASSIGN_OR_RETURN(file, FindFile(stem + extension, options));
    if (file) break;
  }
  if (!file) return std::nullopt;
  std::vector<Section> sections = SectionsOf(*file);
  ASSIGN_OR_RETURN(RuleDefinition rule, ReadTransitions(*file, sections));

  // The rules Foo-1 and Foo-2 may leave their looks to Foo-shared.rule.
  ASSIGN_OR_RETURN(const std::optional<FoundFile> shared,
                   FindFile(stem.substr(0, stem.rfind('-')) + "-shared.rule", options));
  for (const Section& section : shared ? SectionsOf(*shared) : std::vector<Section>()) {
    const bool style = section.tag == "@COLORS" || section.tag == "@NAMES";
    if (style && FindSection(sections, section.tag) == nullptr) sections.push_back(section);
  }
  if (const Section* colours = FindSection(sections, "@COLORS")) {
    rule.styles.colours = ReadColoursSection(colours->Lines(), rule.states);
  }
  if (const Section* names = FindSection(sections, "@NAMES")) {
    rule.styles.names = ReadNamesSection(names->Lines(), rule.states);
  }
  rule.name = Printable(name);
  if (file->came_with_pattern) rule.file_text = JoinSections(rule.name, sections);
  return rule;
}

std::string MissingRuleFileAdvice(std::string_view name, const RuleOptions& options) {
  const std::vector<std::filesystem::path> folders = FoldersOf(options);
  return "it is not a known name, and there is no file " + Quoted(RuleFileStem(name) + ".rule") +
         "; put that file beside the pattern" +
         (folders.empty() ? "" : " or in " + Printable(PathToUtf8(folders[0])));
}

}  // namespace lifescope

#include "rules/files/rule_file.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/path_text.h"
#include "base/platform.h"
#include "base/status.h"
#include "base/text.h"
#include "base/text_decoder.h"
#include "rules/files/rule_sections.h"

namespace lifescope {
namespace {

struct FoundFile : RuleOptions::File {
  const std::string& place() const { return origin.empty() ? name : origin; }

  bool is_users_own = false;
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

std::vector<std::string> FileNamesOf(std::string_view rule_name) {
  const std::string stem = RuleFileStem(rule_name);
  return {stem + ".rule", stem + ".table", stem + ".tree"};
}

absl::Status RuleFileTooLarge() {
  return absl::InvalidArgumentError("the rule file is past the limit of 16 MiB");
}

absl::StatusOr<std::string> ReadWholeFile(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const platform::File file, platform::File::OpenToRead(path));
  const uint64_t size = file.Size().value_or(0);
  if (size > kMaxRuleFileBytes) return RuleFileTooLarge();
  std::string bytes(size, '\0');
  ASSIGN_OR_RETURN(const size_t read, file.ReadAt(0, bytes));
  bytes.resize(read);
  std::string text;
  // Padding does no harm to a rule, but would spoil a pattern that carried its file.
  TextDecoder decoder;
  decoder.Decode(bytes, text);
  decoder.Decode({}, text);
  std::erase(text, '\0');
  return text;
}

// Outside Linux, people unpack Golly anywhere. Its rules are then beside the folder of its
// patterns.
std::filesystem::path RulesOfCollection(const std::filesystem::path& pattern_folder) {
  std::error_code error;
  for (std::filesystem::path folder = pattern_folder.empty() ? "" : absolute(pattern_folder, error);
       folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() == "Patterns") return folder.replace_filename("Rules");
  }
  return {};
}

// Offers each file that has one of some names, the nearest first, until one is accepted.
class FileSearch {
 public:
  FileSearch(std::vector<std::string> names, std::function<bool(const FoundFile&)> accept)
      : names_(std::move(names)), accept_(std::move(accept)) {}

  absl::StatusOr<std::optional<FoundFile>> Run(const RuleOptions& options, RuleFileReach reach) && {
    TryInPattern(options.files);
    if (reach == RuleFileReach::kInPattern) return std::move(found_);
    RETURN_IF_ERROR(TryFolder(options.pattern_folder, /*is_users_own=*/true));
    const std::filesystem::path installed = platform::GollyInstalledRuleFolder();
    std::vector<std::filesystem::path> folders = FoldersOf(options);
    const bool has_installed = std::erase(folders, installed) != 0;
    for (const std::filesystem::path& folder : folders)
      RETURN_IF_ERROR(TryFolder(folder, /*is_users_own=*/true));
    if (reach == RuleFileReach::kUsersOwn) return std::move(found_);
    for (const OwnRuleFile& own : kOwnRuleFiles) {
      if (names_[0] == own.path) Offer({{names_[0], std::string(own.text)}});
    }
    if (!has_installed) return std::move(found_);
    RETURN_IF_ERROR(TryFolder(installed, /*is_users_own=*/false));
    RETURN_IF_ERROR(TryFolder(RulesOfCollection(options.pattern_folder), /*is_users_own=*/true));
    return std::move(found_);
  }

 private:
  void Offer(FoundFile file) {
    if (!found_ && accept_(file)) found_ = std::move(file);
  }

  void TryInPattern(std::span<const RuleOptions::File> files) {
    for (const bool heed_case : {true, false}) {
      for (const std::string& name : names_) {
        for (const RuleOptions::File& file : files) {
          if (!found_ && (heed_case ? file.name == name : Lowercase(file.name) == Lowercase(name)))
            Offer({file, /*is_users_own=*/true});
        }
      }
    }
  }

  absl::Status TryFolder(const std::filesystem::path& folder, bool is_users_own) {
    for (const std::string& name : names_) {
      const std::filesystem::path path = folder / PathFromUtf8(name);
      if (std::error_code error;
          found_ || folder.empty() || !std::filesystem::is_regular_file(path, error)) {
        continue;
      }
      absl::StatusOr<std::string> text = ReadWholeFile(path);
      RETURN_IF_ERROR(WithPlace(text.status(), PathToUtf8(path)));
      Offer({{name, *std::move(text), PathToUtf8(path)}, is_users_own});
    }
    return absl::OkStatus();
  }

  std::vector<std::string> names_;
  std::function<bool(const FoundFile&)> accept_;
  std::optional<FoundFile> found_;
};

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

bool HasTransitions(const Section& section) {
  return section.tag == "@TABLE" || section.tag == "@TREE";
}

absl::StatusOr<RuleDefinition> ReadTransitions(const FoundFile& file, const Section& section,
                                               const Interrupt& interrupt) {
  SectionLines lines = section.Lines();
  absl::StatusOr<RuleDefinition> rule = section.tag == "@TABLE" ? ReadTableSection(lines, interrupt)
                                                                : ReadTreeSection(lines, interrupt);
  RETURN_IF_ERROR(WithPlace(rule.status(), file.place(), lines.number()));
  for (std::string& warning : rule->warnings) warning.insert(0, Printable(file.place()) + ":");
  return rule;
}

// A state points if its name ends in one compass direction.
std::vector<StateAim> AimsIn(const std::vector<std::string>& names) {
  constexpr std::array<std::pair<std::string_view, Lattice::Step>, 4> kCompass = {
      {{" north", {0, -1}}, {" east", {1, 0}}, {" south", {0, 1}}, {" west", {-1, 0}}}};
  std::vector<StateAim> aims;
  std::map<std::string, int> groups;
  for (int state = 1; state < std::ssize(names); ++state) {
    const std::string name = " " + Lowercase(names[state]);
    const auto is_in_name = [&](const auto& way) {
      return name.find(way.first) != std::string::npos;
    };
    for (const auto& [word, heading] : kCompass) {
      if (!name.ends_with(word) || std::ranges::count_if(kCompass, is_in_name) > 1) continue;
      aims.resize(state);
      aims.push_back(
          {groups.try_emplace(name.substr(0, name.rfind(' ')), state).first->second, heading});
    }
  }
  return aims;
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
                                                           const RuleOptions& options,
                                                           RuleFileReach reach) {
  const std::string stem = RuleFileStem(name);
  // A file with no transitions may be meant only to colour a rule that is defined elsewhere.
  absl::Status passed_over;
  const auto defines_rule = [&](const FoundFile& file) {
    if (file.text.size() > kMaxRuleFileBytes ||
        std::ranges::any_of(SectionsOf(file), HasTransitions))
      return true;
    passed_over.Update(WithPlace(absl::InvalidArgumentError("it has neither a @TABLE nor a @TREE"),
                                 file.place(), file.first_line));
    return false;
  };
  ASSIGN_OR_RETURN(const std::optional<FoundFile> file,
                   FileSearch(FileNamesOf(name), defines_rule).Run(options, reach));
  if (!file && reach == RuleFileReach::kEverywhere) RETURN_IF_ERROR(passed_over);
  if (!file) return std::nullopt;
  if (file->text.size() > kMaxRuleFileBytes) return WithPlace(RuleFileTooLarge(), file->place());
  std::vector<Section> sections = SectionsOf(*file);
  ASSIGN_OR_RETURN(
      RuleDefinition rule,
      ReadTransitions(*file, *std::ranges::find_if(sections, HasTransitions), options.stop));

  // The rules Foo-1 and Foo-2 may leave their looks to Foo-shared.rule.
  ASSIGN_OR_RETURN(
      const std::optional<FoundFile> shared,
      FileSearch({stem.substr(0, stem.rfind('-')) + "-shared.rule"}, [](const FoundFile&) {
        return true;
      }).Run(options, RuleFileReach::kEverywhere));
  const bool has_own_icons = FindSection(sections, "@ICONS") != nullptr;
  for (const Section& section : shared ? SectionsOf(*shared) : std::vector<Section>()) {
    const bool style =
        section.tag == "@COLORS" || section.tag == "@NAMES" || section.tag == "@ICONS";
    if (style && FindSection(sections, section.tag) == nullptr) sections.push_back(section);
  }
  if (const Section* colours = FindSection(sections, "@COLORS")) {
    rule.styles.colours = ReadColoursSection(colours->Lines(), rule.states);
  }
  if (const Section* names = FindSection(sections, "@NAMES")) {
    rule.styles.names = ReadNamesSection(names->Lines(), rule.states);
    rule.styles.aims = AimsIn(rule.styles.names);
  }
  if (const Section* icons = FindSection(sections, "@ICONS")) {
    SectionLines lines = icons->Lines();
    if (const absl::Status read = ReadIconsSection(lines, rule.states, rule.styles); !read.ok()) {
      rule.warnings.push_back(
          absl::StrCat(Printable((has_own_icons ? *file : shared.value_or(*file)).place()), ":",
                       lines.number(), ": the icons were left out, because ", read.message()));
    }
  }
  rule.name = Printable(name);
  rule.file_text = JoinSections(rule.name, sections);
  rule.file_is_users_own = file->is_users_own;
  return rule;
}

absl::StatusOr<Rule> RuleToSaveIn(const std::filesystem::path& folder, const Rule& rule) {
  const RuleDefinition& definition = RuleAccess::DefinitionOf(rule);
  if (definition.file_is_users_own) return rule;
  const RuleOptions only_there{.pattern_folder = folder,
                               .folders = std::vector<std::filesystem::path>()};
  ASSIGN_OR_RETURN(const std::optional<FoundFile> rival,
                   FileSearch(FileNamesOf(definition.name), [](const FoundFile&) {
                     return true;
                   }).Run(only_there, RuleFileReach::kUsersOwn));
  if (!rival) return rule;
  if (!definition.file_text.empty()) {
    RuleDefinition carried = definition;
    carried.file_is_users_own = true;
    return RuleAccess::Make(std::move(carried));
  }
  if (const absl::StatusOr<Rule> there = Rule::Parse(rule.ToString(), only_there);
      there.ok() && *there == rule)
    return rule;
  return absl::InvalidArgumentError(Quoted(rival->name) +
                                    " in that folder gives the rule's name another meaning; "
                                    "save in another folder");
}

std::string MissingRuleFileAdvice(std::string_view name, const RuleOptions& options) {
  const std::vector<std::filesystem::path> folders = FoldersOf(options);
  return "it is not a known name, and there is no file " + Quoted(RuleFileStem(name) + ".rule") +
         "; put that file beside the pattern" +
         (folders.empty() ? "" : " or in " + Printable(PathToUtf8(folders[0])));
}

}  // namespace lifescope

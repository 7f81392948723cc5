// Installing rule files, and reading one again when it changes.

#include <QFile>

#include "base/path_text.h"
#include "lifescope/formats.h"
#include "viewer/commands/commands.h"
#include "viewer/dialogs/dialogs.h"

namespace lifescope::viewer {
namespace {

// A little past what a rule file may be, so that the reader gives the reason.
constexpr qint64 kMostBytesOfRule = 17 << 20;

void Install(WindowParts& parts, Values arguments) {
  parts.workspace.Run(
      "rule.install", arguments,
      [&parts, arguments](const absl::StatusOr<Values>& installed) mutable {
        if (!NeededArgument(installed.status()).empty()) {
          arguments["overwrite"] = true;
          if (Confirms(parts, "Replace the Rule?",
                       MessageOf(installed.status()) +
                           ".\n\nEvery pattern that names it would get the new one.",
                       "&Replace"))
            Install(parts, arguments);
        }
        if (!installed.ok()) return;
        const std::string name = installed->Text("rule");
        if (!installed->Text("warnings").empty())
          parts.document.warned(installed->Text("warnings"));
        const QString done = "Installed " + Displayable(installed->Text("path")) + ".";
        if (name == NameWithoutGrid(parts.document.snapshot().rule())) return parts.Advise(done);
        parts.banner.Show(Banner::Kind::kNotice, done,
                          {{"&Use It", [&parts, name] {
                              parts.workspace.Run("run.choose_rule", {{"rule", name}});
                            }}});
      });
}

void AskToInstall(WindowParts& parts, const std::string& file_name, const std::string& text) {
  if (Confirms(parts, "Install This Rule?",
               Displayable(file_name, 80) + " is a rule, not a pattern.\n\nOnce it is installed, "
                                            "every pattern and the rule box can use it.",
               "&Install", /*is_harmless=*/true))
    Install(parts, {{"text", text}, {"name", file_name}});
}

// Editors replace a file in many ways, and the file or its folder may not exist yet, so this polls.
class RuleFileWatch : public QObject {
 public:
  explicit RuleFileWatch(WindowParts& parts) : QObject(&parts.canvas), parts_(parts) {
    On(parts.document.frame_changed, this, [this](const Frame& before) {
      const Frame& now = parts_.document.frame();
      const bool is_other_rule =
          before.snapshot.rule().ToString() != now.snapshot.rule().ToString();
      if (!seen_.contains(Subject()) || (before.tab == now.tab && is_other_rule))
        seen_[Subject()] = NearestFile();
    });
    startTimer(400);
  }

 protected:
  void timerEvent(QTimerEvent* /*event*/) override {
    const Document& document = parts_.document;
    if (document.has_script() || document.runner().HasJobs()) return;
    const Stamp stamp = NearestFile();
    // A file that is still being written is left until it has rested.
    if (std::exchange(latest_, stamp) != stamp || stamp.path.empty()) return;
    if (std::exchange(seen_.try_emplace(Subject(), stamp).first->second, stamp) == stamp) return;
    parts_.banner.DismissAll();
    parts_.workspace.Run("rule.reload");
  }

 private:
  struct Stamp {
    friend bool operator==(const Stamp&, const Stamp&) = default;

    std::filesystem::path path;
    std::filesystem::file_time_type written;
    uintmax_t size = 0;
  };

  uint64_t Subject() const { return parts_.document.frame().file.identity; }

  Stamp NearestFile() const {
    const Frame& frame = parts_.document.frame();
    if (frame.snapshot.rule().family() != Rule::Family::kTable) return {};
    std::string stem = NameWithoutGrid(frame.snapshot.rule());
    std::ranges::replace(stem, '/', '_');
    std::vector<std::filesystem::path> folders = Rule::Folders();
    if (!frame.file.path.empty()) folders.insert(folders.begin(), frame.file.path.parent_path());
    for (const std::filesystem::path& folder : folders) {
      for (const char* extension : {".rule", ".table", ".tree"}) {
        const std::filesystem::path path = folder / PathFromUtf8(stem + extension);
        if (std::error_code error; is_regular_file(path, error))
          return {path, last_write_time(path, error), file_size(path, error)};
      }
    }
    return {};
  }

  WindowParts& parts_;
  std::map<uint64_t, Stamp> seen_;  // By the identity of the pattern.
  Stamp latest_;
};

// Offers to install the rule that a pattern came with, unless that very rule is installed.
class RuleOffer : public QObject {
 public:
  explicit RuleOffer(WindowParts& parts) : QObject(&parts.canvas), parts_(parts) {
    On(parts.document.replaced, this, [this] { task_.Cancel(); });
    On(parts.document.opened, this, [this] { Consider(parts_.document.snapshot().rule()); });
    On(parts.ghost.picked_up, this, [this] {
      const Rule theirs = parts_.ghost.cells().rule();
      if (theirs != parts_.document.snapshot().rule()) Consider(theirs);
    });
  }

 private:
  void Consider(const Rule& rule) {
    if (rule.file_text().empty()) return;
    const std::string name = NameWithoutGrid(rule);
    if (std::ranges::count(FindRuleFiles(Rule::Folders()), name, &FoundRuleFile::name) == 0)
      return Offer(rule, ".");
    task_.Start(
        [rule](const BackgroundTask::Context& context) {
          return Rule::Parse(rule.ToString(), {.stop = context.stop});
        },
        [this, rule](const absl::StatusOr<Rule>& installed) {
          if (!installed.ok() || *installed != rule)
            Offer(rule, ", which differs from the one that is installed.");
        });
  }

  void Offer(const Rule& rule, const QString& ending) {
    parts_.banner.Show(
        Banner::Kind::kNotice,
        "This pattern came with its own rule, " + Displayable(NameWithoutGrid(rule), 80) + ending,
        {{"&Install It", [this, text = std::string(rule.file_text())] {
            Install(parts_, {{"text", text}});
          }}});
  }

  WindowParts& parts_;
  BackgroundTask task_{CallOnWindowThread};
};

}  // namespace

bool OfferToInstallRule(WindowParts& parts, const std::string& text) {
  if (text.size() > kMostBytesOfRule || text.find("@RULE") == std::string::npos) return false;
  const std::optional<RuleOptions::File> file = LoneRuleFileIn(text);
  if (file) AskToInstall(parts, file->name, text);
  return file.has_value();
}

bool OfferToInstallRuleAt(WindowParts& parts, const std::filesystem::path& path) {
  const std::filesystem::path extension = path.extension();
  const bool is_bare = extension == ".table" || extension == ".tree";
  QFile file(path);
  std::error_code error;
  if ((!is_bare && extension != ".rule" && extension != ".txt") || !is_regular_file(path, error) ||
      !file.open(QIODevice::ReadOnly))
    return false;
  const std::string text = file.read(kMostBytesOfRule).toStdString();
  if (is_bare) AskToInstall(parts, PathToUtf8(path.filename()), text);
  return is_bare || OfferToInstallRule(parts, text);
}

void AddRuleActions(WindowParts& parts) {
  QAction* install =
      parts.actions.Bind({"rule.install", "&Install This Rule"}, [&] { Install(parts, {}); });
  parts.actions.Bind({{"rule.reload", "Reloa&d Rule"}});
  install->setEnabled(false);
  On(parts.document.frame_changed, install, [install, &parts] {
    install->setEnabled(!parts.document.snapshot().rule().file_text().empty());
  });
  new RuleFileWatch(parts);
  new RuleOffer(parts);
}

}  // namespace lifescope::viewer

#include <climits>
#include <random>

#include "base/path_text.h"
#include "base/text.h"
#include "lifescope/formats.h"
#include "lifescope/isotropic.h"
#include "workspace/workspace.h"

namespace lifescope {
namespace {

// `name` may also be a count alone, as in "B3". All of it is turned on, unless all of it is on.
absl::StatusOr<Rule> WithTransitionToggled(const Rule& rule, const std::string& name) {
  const auto is_named = [wanted = Lowercase(name)](const IsotropicTransition& one) {
    return wanted.size() > 1 && Lowercase(one.name).starts_with(wanted);
  };
  const std::span<const IsotropicTransition> all = TransitionsOf(rule);
  if (!all.empty() && std::ranges::none_of(all, is_named))
    return absl::InvalidArgumentError("there is no transition " + Quoted(name));
  const bool on =
      std::ranges::any_of(all, [&](const auto& one) { return is_named(one) && !one.IsIn(rule); });
  return WithTransitions(rule,
                         [&](const auto& one) { return is_named(one) ? on : one.IsIn(rule); });
}

absl::StatusOr<Rule> RandomRuleBetween(const Rule& model, const Values& given) {
  ASSIGN_OR_RETURN(const Rule least, Rule::Parse(given.Text("least")));
  ASSIGN_OR_RETURN(const Rule greatest, Rule::Parse(given.Text("greatest")));
  if (TransitionsOf(least).empty() || TransitionsOf(greatest).empty() ||
      least.lattice() != model.lattice() || greatest.lattice() != model.lattice() ||
      (least.table() & ~greatest.table()).any())
    return absl::InvalidArgumentError(
        "those are not the ends of a range of isotropic rules for these cells");
  std::mt19937 coins(given.Int("seed"));
  return WithTransitions(model, [&](const IsotropicTransition& one) {
    return one.IsIn(coins() % 2 == 0 ? least : greatest);
  });
}

// The file in `text`, or else that of the present rule.
absl::StatusOr<RuleOptions::File> RuleFileToInstall(const Rule& present, const Values& given) {
  const std::string& text = given.Text("text");
  const std::filesystem::path name = PathFromUtf8(given.Text("name")).filename();
  if (name.extension() == ".table" || name.extension() == ".tree")
    return RuleOptions::File{PathToUtf8(name), text};
  if (std::optional<RuleOptions::File> file =
          LoneRuleFileIn(text.empty() ? present.file_text() : text))
    return *std::move(file);
  return absl::InvalidArgumentError(text.empty()
                                        ? "this rule has no file to install"
                                        : "a rule file starts with a line such as \"@RULE Name\"");
}

absl::StatusOr<Values> InstallRule(const Values& given, const Runner::JobContext& job) {
  ASSIGN_OR_RETURN(const RuleOptions::File file,
                   RuleFileToInstall(job.explorer.present().rule(), given));
  const std::string name = file.name.substr(0, file.name.rfind('.'));
  ASSIGN_OR_RETURN(const Rule rule, Rule::Parse(name, {.files = {file}, .stop = job.stop}));
  const std::vector<std::filesystem::path> folders = Rule::Folders();
  if (rule.file_text().empty() || rule.grid().IsBounded() || folders.empty())
    return absl::InvalidArgumentError(
        Quoted(name) +
        " has nothing to install: it needs a @TABLE or a @TREE, and a name that is not built in");
  const std::filesystem::path path = folders.front() / PathFromUtf8(name + ".rule");
  const absl::StatusOr<Rule> known = Rule::Parse(name, {.stop = job.stop});
  std::error_code error;
  const bool differs = exists(path, error) ? !known.ok() || known->file_text() != rule.file_text()
                                           : known.ok() && *known != rule;
  if (differs && !given.Flag("overwrite"))
    return Needs("overwrite", "there is a different rule called " + Quoted(name) + " already");
  create_directories(folders.front(), error);
  const auto write = [&](const ByteSink& sink) { return sink(rule.file_text()); };
  RETURN_IF_ERROR(WithPlace(platform::WriteWholeFile(path, job.stop, write), PathToUtf8(path)));
  std::string warnings;
  for (const std::string& warning : rule.warnings()) warnings += warning + "\n";
  return Values{{"rule", name}, {"path", PathToUtf8(path)}, {"warnings", warnings}};
}

// The rule changes at the last edit, or Back to Start would bring back the old one. Returns what to
// tell the user.
absl::StatusOr<std::string> ReloadRule(uint64_t gesture, const Runner::JobContext& job) {
  Explorer& explorer = job.explorer;
  const Rule before = explorer.present().rule();
  ASSIGN_OR_RETURN(
      const Rule rule,
      Rule::Parse(before.ToString(),
                  {.pattern_folder = explorer.file().path.parent_path(), .stop = job.stop}));
  if (AreSameInNameAndEffect(rule, before)) return "The rule is as it was.";
  const BigInt reached = explorer.present().generation();
  const Snapshot start = explorer.MakeFrame().last_edit;
  ASSIGN_OR_RETURN(const Fitted fitted,
                   FitInPlace(explorer.universe(), start, rule, Overhang::kRefuse, job.stop));
  if (!fitted.pattern.HasSameCells(start))
    return absl::FailedPreconditionError(
        "the rule's file has changed, but lacks states that the pattern has. Enter its name to "
        "take it all the same");
  const Explorer::Change change{"Reload Rule", gesture};
  RETURN_IF_ERROR(explorer.GoTo(change, start.generation(), job.stop));
  RETURN_IF_ERROR(
      explorer.Edit(change, [&](Universe&, const Snapshot&) { return fitted.pattern; }));
  if (rule != before)
    return "The rule's file has changed, so the pattern starts over. Undo takes that back.";
  RETURN_IF_ERROR(explorer.GoTo(change, reached, job.stop));
  return "The rule's file has changed, but not what the rule does.";
}

}  // namespace

void AddRuleCommands(Workspace& workspace) {
  Document& document = workspace.document;
  const auto choose = [&](const Values& given) {
    document.ChangeRule([text = given.Text("rule")](const Runner::JobContext& job) {
      return ParseTypedRule(text, job.explorer.present().rule(), job.explorer.file().path,
                            job.stop);
    });
  };
  workspace.Add("run.choose_rule", "Choose from every family of rules, and set a bounded grid",
                choose, {Parameter::Text("rule")});
  workspace.Add("run.history",
                "Show where cells have lived, and allow marks; again for the plain rule", [&] {
                  document.ChangeRule([](const Runner::JobContext& job) {
                    const Rule& rule = job.explorer.present().rule();
                    return rule.HasMarks() ? rule.WithoutMarks() : rule.WithHistory();
                  });
                });
  const auto toggle = [&](const Values& given) {
    document.ChangeRule([given](const Runner::JobContext& job) {
      return WithTransitionToggled(job.explorer.present().rule(), given.Text("transition"));
    });
  };
  workspace.Add("rule.toggle", "Turn a transition such as B3a on or off", toggle,
                {Parameter::Text("transition")});
  const auto random = [&](const Values& given) {
    document.ChangeRule([given](const Runner::JobContext& job) {
      return RandomRuleBetween(job.explorer.present().rule(), given);
    });
  };
  workspace.Add(
      "rule.random", "Change to a random rule in which the pattern still works", random,
      {Parameter::Text("least"), Parameter::Text("greatest"), {"seed", 0, {{0, INT_MAX}}}});
  const auto install = [&](const Values& given) {
    document.Compute("Installing", std::bind_front(InstallRule, given),
                     [&](const Values& installed) { document.Answer(installed); });
  };
  workspace.Add("rule.install",
                "Keep a rule's file in your own folder, so that every pattern can use it", install,
                {{"text", ""}, {"name", ""}, {"overwrite", false}});
  workspace.Add(
      "rule.reload", "Read the rule's file again, and start over from the last edit", [&] {
        document.Compute("Reading the rule", std::bind_front(ReloadRule, document.NewGesture()),
                         [&](const std::string& news) {
                           document.advised(news);
                           for (const std::string& warning : document.snapshot().rule().warnings())
                             document.warned(warning);
                         });
      });
}

}  // namespace lifescope

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

#include "base/path_text.h"
#include "editing/rule_change.h"
#include "viewer/dialogs/dialogs.h"
#include "viewer/dialogs/form.h"
#include "viewer/dialogs/grid_fields.h"
#include "viewer/model/rule_checker.h"
#include "viewer/paths.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {
namespace {

class RulePicker : public Form {
 public:
  explicit RulePicker(WindowParts& parts)
      : Form(parts.window, "Choose a Rule", "Use This Rule"),
        theme_(parts.theme),
        checker_(parts.document) {
    const Frame& frame = parts.document.frame();
    LayOut();
    AddFamilies();
    AddFiles(frame.file.path.parent_path());
    list_->expandAll();
    name_->setText(ToQt(NameWithoutGrid(frame.snapshot.rule())));
    name_->selectAll();
    grid_.Show(frame.snapshot.rule().grid());
    // The list's first row would become current, and so be chosen, as soon as it had the focus.
    const QList<QTreeWidgetItem*> rows = list_->findItems(name_->text(), Qt::MatchRecursive, 1);
    list_->setCurrentItem(rows.value(0, list_->topLevelItem(0)));
    resize(860, 500);
  }

  // A grid that is typed after the rule goes before the fields.
  QString text() const {
    return name_->text().contains(':') ? name_->text()
                                       : name_->text() + ToQt(grid_.grid().Suffix());
  }

 private:
  static constexpr int kRuleRole = Qt::UserRole;
  static constexpr int kAboutRole = Qt::UserRole + 1;

  void LayOut() {
    list_->setAccessibleName("Rules");
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setIndentation(10);
    list_->setUniformRowHeights(true);
    list_->setColumnWidth(0, 190);
    list_->setMinimumWidth(420);
    SetSidebar(list_);
    about_->setAlignment(Qt::AlignTop);
    about_->setFixedHeight(6 * fontMetrics().lineSpacing());
    AddHeader(about_);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
      about_->setText(row->data(0, kAboutRole).toString());
      if (const QString rule = row->data(0, kRuleRole).toString();
          !rule.isEmpty() && rule != name_->text())
        name_->setText(rule);
    });
    connect(list_, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* row) {
      if (row->parent() != nullptr) accept();
    });
    connect(name_, &QLineEdit::textChanged, this, [this] { Check(); });
  }

  QTreeWidgetItem* AddSection(const QString& title, const QString& about) {
    auto* section = new QTreeWidgetItem(list_, {title});
    QFont bold = list_->font();
    bold.setWeight(QFont::DemiBold);
    section->setFont(0, bold);
    section->setSizeHint(0, {0, fontMetrics().height() + 6});  // Every row takes this height.
    section->setData(0, kAboutRole, about);
    return section;
  }

  QTreeWidgetItem* AddChoice(QTreeWidgetItem* section, const QStringList& columns,
                             const QString& rule, const QString& about) const {
    auto* row = new QTreeWidgetItem(section, columns);
    row->setForeground(1, theme_.Colour("quiet"));
    row->setData(0, kRuleRole, rule);
    row->setData(0, kAboutRole, about);
    return row;
  }

  void AddFamilies() {
    QTreeWidgetItem* section =
        AddSection("Families", "Choose a family to start from its example, or type any rule.");
    for (const RuleExample& example : RuleExamples()) {
      AddChoice(section, {ToQt(example.family), ToQt(example.rule)}, ToQt(example.rule),
                ToQt(example.description) + "\n\nExample: " + ToQt(example.name));
    }
  }

  void AddFiles(const std::filesystem::path& pattern_folder) {
    const std::vector<std::filesystem::path> folders = Rule::Folders();
    const QString advice =
        "Put your own .rule files beside the pattern, or in " + PathToQt(folders.front()) + ".";
    QTreeWidgetItem* section = AddSection("Rule files", advice);
    const auto add = [&](const FoundRuleFile& file, const QString& place) {
      const QString source = file.path.empty() ? "Built in." : Displayable(PathToUtf8(file.path));
      AddChoice(section, {Displayable(file.name), place}, ToQt(file.name),
                source + "\n\n" + advice);
    };
    for (const FoundRuleFile& file : FindRuleFiles({&pattern_folder, 1})) {
      if (!file.path.empty()) add(file, "Beside the pattern");
    }
    for (const FoundRuleFile& file : FindRuleFiles(folders)) {
      const char* owner = file.path.parent_path() == folders.front() ? "Yours" : "Golly's";
      add(file, file.path.empty() ? "Built in" : owner);
    }
  }

  void Check() {
    SetNote({});
    checker_.Check(text(), [this](const absl::StatusOr<Rule>& rule) {
      if (!rule.ok()) return SetNote(MessageOf(rule.status()), true);
      SetNote(Displayable(rule->ToString(), 120) + " has " + QString::number(rule->states()) +
              " states.");
    });
  }

  const Theme& theme_;
  RuleChecker checker_;
  QTreeWidget* list_ = new QTreeWidget;
  QLabel* about_ = Paragraph();
  QLineEdit* name_ = Add("&Rule", new QLineEdit);
  GridFields grid_{*this, [this] { Check(); }};
};

}  // namespace

std::optional<Values> AskForRule(WindowParts& parts) {
  RulePicker picker(parts);
  return picker.Ask() ? std::optional(Values{{"rule", picker.text().toStdString()}}) : std::nullopt;
}

}  // namespace lifescope::viewer

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

#include "viewer/model/rule_checker.h"
#include "viewer/qt_text.h"
#include "viewer/widgets/bars.h"

namespace lifescope::viewer {
namespace {

// The 16 numbers of a Margolus rule would push its grid out of sight.
QString TextInBox(const Rule& rule) {
  const std::span<const Rule::Named> names = Rule::ForumNames();
  const auto named = std::ranges::find(names, NameWithoutGrid(rule), &Rule::Named::notation);
  const bool goes_by_name = rule.family() == Rule::Family::kMargolus && named != names.end();
  return ToQt(goes_by_name ? std::string(named->name) + rule.grid().Suffix() : rule.ToString());
}

// Shows the rule, offers the named ones, and checks what is typed.
class RuleBox : public QComboBox {
 public:
  explicit RuleBox(WindowParts& parts) : parts_(parts) {
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);
    setFocusPolicy(Qt::ClickFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(9);
    setObjectName("rule");
    setAccessibleName("Rule");
    setToolTip("The rule, in any notation or by its name (Ctrl+U)");
    for (const Rule::Named& rule : Rule::Names()) {
      addItem(ToQt(rule.name));
      setItemData(count() - 1, ToQt(rule.notation), Qt::ToolTipRole);
    }
    addItems({"LifeHistory", "WireWorld", "BriansBrain", "Langtons-Ant", "JvN29"});
    OfferNames();
    ShowRule();
    // QComboBox would take a listed name as chosen when it loses the focus, even if it was only
    // typed.
    disconnect(lineEdit(), &QLineEdit::editingFinished, this, nullptr);
    connect(lineEdit(), &QLineEdit::textEdited, this, &RuleBox::Check);
    connect(lineEdit(), &QLineEdit::returnPressed, this, [this] { Commit(currentText()); });
    connect(this, &QComboBox::textActivated, this, &RuleBox::Commit);
    // What is typed waits for a user who is in a menu, or has gone off to fetch the rule's file.
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
      if (isVisible() && now != this && window()->isAncestorOf(now) && !now->inherits("QMenuBar"))
        ShowRule();
    });
    connect(parts.actions["run.choose_rule"], &QAction::triggered, this, &RuleBox::Abandon);
    On(document_.replaced, this, &RuleBox::Abandon);
    On(document_.switched, this, [this](uint64_t) { Abandon(); });
    On(document_.frame_changed, this, [this](const Frame& before) {
      if (before.snapshot.rule().ToString() != document_.snapshot().rule().ToString()) ShowRule();
    });
  }

 private:
  void OfferNames() {
    QStringList names;
    for (int item = 0; item < count(); ++item) names << itemText(item);
    for (const Rule::Named& rule : Rule::ForumNames()) names << ToQt(rule.name);
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    auto* model = new QStringListModel(this);
    // Sooner, the list would flash up at the B of every notation.
    connect(lineEdit(), &QLineEdit::textEdited, this, [model, names](const QString& text) {
      model->setStringList(text.size() < 3 ? QStringList() : names);
    });
    auto* offers = new QCompleter(model, this);
    offers->popup()->setObjectName("offers");
    offers->setCaseSensitivity(Qt::CaseInsensitive);
    lineEdit()->setCompleter(offers);
    connect(offers, qOverload<const QString&>(&QCompleter::activated), this, &RuleBox::Commit);
  }

  void ShowRule() {
    checker_.Cancel();
    if (parts_.window.statusBar()->currentMessage() == std::exchange(advice_, {}))
      parts_.Advise({});
    setCurrentIndex(-1);
    setEditText(TextInBox(document_.snapshot().rule()));
    lineEdit()->setCursorPosition(0);
    SetStyleProperty(*this, "invalid", "false");
  }

  void Abandon() {
    if (window()->focusWidget() == this) parts_.canvas.setFocus();
    ShowRule();
  }

  void Check(const QString& text) {
    checker_.Check(text, [this](const absl::StatusOr<Rule>& rule) {
      SetStyleProperty(*this, "invalid", rule.ok() ? "false" : "true");
      advice_ = rule.ok() ? "Enter changes the rule to " + ToQt(rule->ToString())
                          : MessageOf(rule.status());
      parts_.Advise(advice_);
    });
  }

  void Commit(const QString& text) {
    // Enter on an offered name calls this twice, from two signals. The first call gives up the
    // focus, which is how the second is recognised.
    if (!hasFocus()) return;
    parts_.banner.Withdraw(refusal_);
    // The worker reads the rule, so that the keys that follow act on it however long that takes.
    parts_.workspace.Run("run.choose_rule", {{"rule", text.toStdString()}},
                         [this, text](const auto& done) {
                           if (!absl::IsInvalidArgument(done.status())) return;
                           refusal_ = MessageOf(done.status());
                           setFocus();
                           setEditText(text);
                           SetStyleProperty(*this, "invalid", "true");
                         });
    parts_.canvas.setFocus();
  }

  WindowParts& parts_;
  const Document& document_ = parts_.document;
  RuleChecker checker_{document_};
  QString advice_;
  QString refusal_;
};

}  // namespace

QComboBox* NewRuleBox(WindowParts& parts) { return new RuleBox(parts); }

}  // namespace lifescope::viewer

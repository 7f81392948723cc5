#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPushButton>

#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"
#include "viewer/scripts/scripts.h"

namespace lifescope::viewer {
namespace {

// Lines are kept, but a dialog must fit the screen.
QString TextForDialog(const std::string& text) {
  constexpr int kMostLines = 40;
  constexpr int kMostCharacters = 4000;
  const QString whole = ToQt(text);
  const QString part = whole.left(kMostCharacters).section('\n', 0, kMostLines - 1);
  return part == whole ? whole : part + "…";
}

// A question is withdrawn if the script's process dies.
bool IsAccepted(WindowParts& parts, QDialog& dialog) {
  QTimer watch;
  QObject::connect(&watch, &QTimer::timeout, &dialog, [&] {
    if (!parts.scripts.running()) dialog.reject();
  });
  watch.start(100);
  parts.scripts.WaitForUser([&] { dialog.exec(); });
  return dialog.result() == QDialog::Accepted;
}

Values AskForText(WindowParts& parts, const Values& given) {
  const QString title = Displayable(given.Text("title"), 80);
  Form form(parts.window, title.isEmpty() ? parts.scripts.title() : title, "OK");
  QLabel* prompt = Paragraph();
  prompt->setText(TextForDialog(given.Text("prompt")));
  form.AddHeader(prompt);
  form.HideNote();
  auto* field = form.Add({}, new QLineEdit);
  field->setAccessibleName("Answer");
  field->setMaxLength(INT_MAX);  // People paste whole patterns.
  field->setText(ToQt(given.Text("text")));
  field->selectAll();
  if (IsAccepted(parts, form)) return {{"text", field->text().toStdString()}};
  parts.scripts.NoteCancel();
  return {};
}

Values AskForChoice(WindowParts& parts, const Values& given) {
  const QString text = TextForDialog(given.Text("text"));
  QMessageBox box(given.Flag("warning") ? QMessageBox::Warning : QMessageBox::NoIcon,
                  parts.scripts.title(), text, QMessageBox::NoButton, &parts.window);
  box.setTextFormat(Qt::PlainText);
  box.setTextInteractionFlags(Qt::TextSelectableByMouse);
  if (text != ToQt(given.Text("text"))) box.setDetailedText(ToQt(given.Text("text")));
  // A dialog keeps Esc from the window, so each has a way to end the script.
  QPushButton* stop =
      box.addButton(ToQt(given.Text("stop")),
                    given.Text("no").empty() ? QMessageBox::RejectRole : QMessageBox::ResetRole);
  box.setEscapeButton(stop);
  std::map<QAbstractButton*, std::string> labels;
  for (const auto& [name, role] : {std::pair("yes", QMessageBox::AcceptRole),
                                   {"no", QMessageBox::NoRole},
                                   {"cancel", QMessageBox::RejectRole}}) {
    if (given.Text(name).empty()) continue;
    QPushButton* button = box.addButton(Displayable(given.Text(name), 60).replace('&', "&&"), role);
    if (labels.empty()) box.setDefaultButton(button);
    if (role == QMessageBox::RejectRole) box.setEscapeButton(button);
    labels[button] = given.Text(name);
  }
  IsAccepted(parts, box);
  if (labels.contains(box.clickedButton())) return {{"choice", labels[box.clickedButton()]}};
  parts.scripts.NoteCancel();
  return {};
}

Values AskForPath(WindowParts& parts, const Values& given) {
  const std::string& kind = given.Text("kind");
  QFileDialog dialog(&parts.window, Displayable(given.Text("title"), 120),
                     ToQt(given.Text("start")), ToQt(given.Text("types")));
  if (kind == "existing") dialog.setFileMode(QFileDialog::ExistingFile);
  if (kind == "folder") dialog.setFileMode(QFileDialog::Directory);
  if (kind == "save" || kind == "overwrite") dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setOption(QFileDialog::DontConfirmOverwrite, kind == "overwrite");
  if (IsAccepted(parts, dialog)) return {{"path", dialog.selectedFiles().value(0).toStdString()}};
  return {{"path", ""}};
}

// The status bar paints each message at once, and a script may send thousands a second.
void AddShowing(WindowParts& parts) {
  auto* timer = new QTimer(&parts.window);
  timer->setSingleShot(true);
  auto message = std::make_shared<QString>();
  QObject::connect(timer, &QTimer::timeout, timer, [&parts, message] {
    constexpr int kMillisecondsAfterEnd = 30'000;
    parts.window.statusBar()->showMessage(*message,
                                          parts.scripts.running() ? 0 : kMillisecondsAfterEnd);
  });
  const auto show = [timer, message](const Values& given) {
    *message = Displayable(given.Text("text"), 500);
    if (!timer->isActive()) timer->start(15);
  };
  parts.workspace.Add("script.show", "Put a message in the status bar", show, {{"text", ""}});
  On(parts.scripts.changed, timer, [&parts, timer, message] {
    if (parts.scripts.running()) message->clear();
    timer->start(0);
  });
}

}  // namespace

void AddScriptDialogs(WindowParts& parts) {
  const auto add = [&](const char* name, const char* help,
                       Values (*ask)(WindowParts&, const Values&),
                       const std::vector<Parameter>& parameters) {
    parts.workspace.Add(
        name, help,
        [&parts, ask](const Values& given) { parts.document.Answer(ask(parts, given)); },
        parameters);
  };
  add("script.ask_text", "Ask for some text", AskForText,
      {{"prompt", ""}, {"text", ""}, {"title", ""}});
  add("script.choose", "Offer up to three buttons", AskForChoice,
      {{"text", ""},
       {"warning", false},
       {"yes", ""},
       {"no", ""},
       {"cancel", ""},
       {"stop", "Stop Script"}});
  add("script.ask_path", "Ask for a file or a folder", AskForPath,
      {{"title", ""}, {"kind", ""}, {"types", ""}, {"start", ""}});
  AddShowing(parts);
  parts.workspace.Add("script.get_clipboard", "Give the text on the clipboard", [&] {
    parts.document.Answer(Values{{"text", QGuiApplication::clipboard()->text().toStdString()}});
  });
  parts.workspace.Add(
      "script.set_clipboard", "Put text on the clipboard",
      [](const Values& given) { QGuiApplication::clipboard()->setText(ToQt(given.Text("text"))); },
      {{"text", ""}});
}

}  // namespace lifescope::viewer

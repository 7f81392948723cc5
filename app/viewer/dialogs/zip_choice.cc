#include <QListWidget>

#include "viewer/dialogs/dialogs.h"
#include "viewer/dialogs/form.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

std::optional<std::string> AskForZipEntry(QWidget& parent, const std::vector<std::string>& names) {
  constexpr size_t kLongestName = 200;
  Form form(parent, "Open from Zip", "Open");
  auto* list = form.Add("&Pattern", new QListWidget);
  for (const std::string& name : names) list->addItem(Displayable(name, kLongestName));
  list->setCurrentRow(0);
  list->setMinimumWidth(400);
  QObject::connect(list, &QListWidget::itemDoubleClicked, &form, &QDialog::accept);
  form.SetNote("This zip holds " + ToQt(WithCommas(names.size())) + " patterns.");
  if (!form.Ask()) return std::nullopt;
  return names[list->currentRow()];
}

}  // namespace lifescope::viewer

#pragma once

#include <QMimeData>
#include <memory>

#include "editing/editing.h"

namespace lifescope::viewer {

// What Copy puts on the clipboard. It keeps the text as it was written, where QMimeData would keep
// a copy of twice the size.
class CopiedCells : public QMimeData {
 public:
  explicit CopiedCells(std::shared_ptr<const ClipboardText> copied) : copied_(std::move(copied)) {}

  const std::shared_ptr<const ClipboardText>& copied() const { return copied_; }
  QStringList formats() const override { return {"text/plain"}; }

 protected:
  QVariant retrieveData(const QString& mime_type, QMetaType /*wanted*/) const override {
    return hasFormat(mime_type) ? QByteArray::fromStdString(copied_->text) : QVariant();
  }

 private:
  std::shared_ptr<const ClipboardText> copied_;
};

}  // namespace lifescope::viewer

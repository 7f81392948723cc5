#pragma once

#include <QStringList>
#include <filesystem>
#include <vector>

#include "documents/background_task.h"
#include "lifescope/universe.h"
#include "viewer/model/thumbnail.h"
#include "viewer/model/window_thread.h"

namespace lifescope::viewer {

// The patterns that the library offers: the built-in ones, Golly's, and those in the user's
// folders.
class Catalogue {
 public:
  struct Entry {
    QString title;
    QString subtitle;
    QString description;
    std::filesystem::path path;  // Of a user's file.
    std::string_view text;       // Of a built-in one.
    Thumbnail thumbnail;
    QList<QStringList> folders;  // Each that it is listed in, from the top down.
  };
  // What is directly in one folder.
  struct Listing {
    struct Subfolder {
      QString name;
      int first_entry;
      int entries;  // At any depth.
    };
    std::vector<Subfolder> subfolders;
    std::vector<int> entries;
  };

  // Patterns are read for their thumbnails in a small part of the budget of `main`.
  explicit Catalogue(const Universe& main) : main_(main) {}

  // Lists the built-in patterns at once. The rest, and all thumbnails, come in the background.
  void Load(const QStringList& folders);

  const std::vector<Entry>& entries() const { return entries_; }
  // Whether all have been read.
  bool complete() const { return complete_; }
  // The indexes of the entries that hold every word of `query`, best first.
  std::vector<int> Search(const QString& query) const;
  Listing List(const QStringList& folder) const;

  Signal<> changed;

 private:
  const Universe& main_;
  std::vector<Entry> entries_;
  bool complete_ = false;
  BackgroundTask task_{CallOnWindowThread};
};

}  // namespace lifescope::viewer

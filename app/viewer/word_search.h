#pragma once

// For a search field above a list.

#include <QEvent>
#include <QString>
#include <functional>
#include <vector>

namespace lifescope::viewer {

// In order of importance.
struct Searchable {
  QString name;
  QString kind;
  QString description;
  int seniority = 0;  // The least comes first.
};

// The numbers of the items that hold every word of `query`, best first.
std::vector<int> RankedMatches(const QString& query, int count,
                               const std::function<Searchable(int)>& item);

// Whether this is a key that the field should pass on to its list.
bool WalksList(const QEvent& event);

}  // namespace lifescope::viewer

#pragma once

#include <QComboBox>

#include "lifescope/soup.h"
#include "viewer/qt_text.h"

namespace lifescope::viewer {

// A choice among the symmetries of soups.
class SymmetryBox : public QComboBox {
 public:
  SymmetryBox(const QString& chosen, const Lattice& lattice, bool with_strips) {
    setObjectName("symmetry");
    setAccessibleName("Symmetry");
    setToolTip(
        "C is for turns and D for mirrors, upright (+) or diagonal (x).\n"
        "The centre is a cell (1), an edge (2) or a corner (4).");
    for (const SoupSymmetry& one : SoupSymmetry::All()) {
      if (one.CheckSuits(lattice).ok() && (with_strips || one.width == SoupSymmetry().width))
        addItem(ToQt(one.name));
    }
    setMaxVisibleItems(count());
    setCurrentText(chosen);
  }
};

}  // namespace lifescope::viewer

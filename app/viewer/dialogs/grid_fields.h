#pragma once

#include <QComboBox>
#include <QSpinBox>
#include <functional>

#include "lifescope/grid.h"
#include "viewer/dialogs/form.h"

namespace lifescope::viewer {

// The fields of a Form that describe a grid. Those that the chosen kind lacks are disabled.
class GridFields {
 public:
  // `changed` is called whenever a field changes.
  GridFields(Form& form, const std::function<void()>& changed)
      : kind_(form.Add("&Grid", new QComboBox)),
        width_(form.AddNumber("&Width", 0, Grid::kMaxSide, 100, " cells")),
        height_(form.AddNumber("&Height", 0, Grid::kMaxSide, 100, " cells")),
        sides_(form.Add("&Twist or shift", new QComboBox)),
        shift_(form.AddNumber("&Shift by", -Grid::kMaxSide, Grid::kMaxSide, 0, " cells")) {
    // In the order of Grid::Kind.
    kind_->addItems({"Unbounded", "Plane: nothing lives past the edge",
                     "Torus: opposite sides are joined", "Klein bottle: one join is twisted",
                     "Cross-surface: both joins are twisted",
                     "Sphere: top joins left, bottom joins right"});
    sides_->addItems({"The join of top and bottom", "The join of left and right"});
    width_->setSpecialValueText("Infinite");
    height_->setSpecialValueText("Infinite");
    EnableFields();
    const auto update = [this, changed] {
      EnableFields();
      changed();
    };
    for (QComboBox* box : {kind_, sides_})
      QObject::connect(box, &QComboBox::currentIndexChanged, &form, update);
    for (QSpinBox* box : {width_, height_, shift_})
      QObject::connect(box, &QSpinBox::valueChanged, &form, update);
  }

  void Show(const Grid& grid) {
    kind_->setCurrentIndex(static_cast<int>(grid.kind));
    if (!grid.IsBounded()) return;
    width_->setValue(static_cast<int>(grid.width));
    height_->setValue(static_cast<int>(grid.height));
    sides_->setCurrentIndex(kind() == Grid::Kind::kKleinBottle ? !grid.twists_width
                                                               : grid.height_shift != 0);
    shift_->setValue(static_cast<int>(grid.width_shift + grid.height_shift));
  }

  Grid grid() const {
    if (!width_->isEnabled()) return {};
    const bool top_and_bottom = sides_->currentIndex() == 0;
    const int shift = shift_->isEnabled() ? shift_->value() : 0;
    return {.kind = kind(),
            .width = width_->value(),
            .height = (height_->isEnabled() ? height_ : width_)->value(),
            .width_shift = top_and_bottom ? shift : 0,
            .height_shift = top_and_bottom ? 0 : shift,
            .twists_width = kind() == Grid::Kind::kKleinBottle && top_and_bottom};
  }

 private:
  Grid::Kind kind() const { return static_cast<Grid::Kind>(kind_->currentIndex()); }

  void EnableFields() {
    using enum Grid::Kind;
    width_->setEnabled(kind() != kUnbounded);
    height_->setEnabled(kind() != kUnbounded && kind() != kSphere);
    sides_->setEnabled(kind() == kTorus || kind() == kKleinBottle);
    shift_->setEnabled(sides_->isEnabled());
  }

  QComboBox* kind_;
  QSpinBox* width_;
  QSpinBox* height_;
  // Which pair of sides is shifted, or twisted.
  QComboBox* sides_;
  QSpinBox* shift_;
};

}  // namespace lifescope::viewer

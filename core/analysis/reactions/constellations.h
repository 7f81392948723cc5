#pragma once

#include "lifescope/foresight.h"

namespace lifescope {

// Counts the entries' objects. A group that has a name of its own in Life is one object, as four
// blinkers may be a traffic light.
Outcome::Counts CountWithConstellations(const std::vector<Census::Entry>& ash);

}  // namespace lifescope

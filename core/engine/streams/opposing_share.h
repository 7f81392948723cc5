#pragma once

#include "engine/engine.h"

namespace lifescope {

// Estimates how much of the last Hashlife step, from 0 to 1, went to squares with gliders flying in
// opposite directions and nothing else. That is the work which the stream stepper would save. The
// step must have been under `rule`, which must suit that stepper.
double ShareOfOpposingStreams(Engine& engine, const Rule& rule);

}  // namespace lifescope

#pragma once

#include <stop_token>

namespace lifescope::cli {

// Turns the first SIGINT or SIGTERM into a request to stop; a second one ends the program at once.
// Also makes a closed pipe and a file-size limit into errors rather than signals. Call it once,
// before any thread starts.
std::stop_token StopOnSignals();

}  // namespace lifescope::cli

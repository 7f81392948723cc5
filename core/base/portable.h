#pragma once

// What the implementations of platform.h share.

#include "base/clock.h"
#include "base/platform.h"

namespace lifescope::platform {

using Writer = absl::FunctionRef<absl::Status(const ByteSink&)>;

// How often a wait for a pipe looks at its Interrupt.
inline constexpr int kPollMilliseconds = 20;
// How long a pipe may take nothing before its reader is thought to be stuck.
inline constexpr Seconds kPatienceWithReader{0.5};

// The address at which the calling thread's stack runs out, or 0 if the system does not say. Each
// system defines it.
uintptr_t StackEnd();
absl::Status ThreadRefused();

// Over the start of `to`, which keeps any bytes beyond.
absl::Status CopyContent(const File& from, const File& to, std::span<char> buffer);
// For a save that failed after it had begun to overwrite its file.
absl::Status WithPlaceOfContent(const absl::Status& failure, const std::filesystem::path& draft);

}  // namespace lifescope::platform

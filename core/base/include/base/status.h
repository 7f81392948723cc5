#pragma once

#include <cstdint>
#include <new>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define LIFESCOPE_JOIN_INNER(a, b) a##b
#define LIFESCOPE_JOIN(a, b) LIFESCOPE_JOIN_INNER(a, b)
// NOLINTBEGIN(bugprone-macro-parentheses): `holder` is a name, and `target` may be a declaration.
#define LIFESCOPE_RETURN_IF_ERROR(holder, expression)                    \
  do {                                                                   \
    if (absl::Status holder = (expression); !holder.ok()) return holder; \
  } while (false)
#define LIFESCOPE_ASSIGN_OR_RETURN(holder, target, expression) \
  auto holder = (expression);                                  \
  if (!holder.ok()) return holder.status();                    \
  target = *std::move(holder)
// NOLINTEND(bugprone-macro-parentheses)

// Returns from the calling function if `expression` gives an error.
#define RETURN_IF_ERROR(expression) \
  LIFESCOPE_RETURN_IF_ERROR(LIFESCOPE_JOIN(status_, __COUNTER__), expression)

// Unwraps a StatusOr into `target`, or returns its error from the calling function.
#define ASSIGN_OR_RETURN(target, expression) \
  LIFESCOPE_ASSIGN_OR_RETURN(LIFESCOPE_JOIN(status_or_, __COUNTER__), target, expression)

namespace lifescope {

// The status for an allocation that the system refused. It never throws.
absl::Status OutOfMemory() noexcept;

// Calls `work`, which returns a Status or a StatusOr, and turns a failed allocation into one too.
template <typename Work>
auto CatchingBadAlloc(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return OutOfMemory();
  }
}

// `status` with "name: " or "name:line: " before its message.
absl::Status WithPlace(const absl::Status& status, std::string_view name, int64_t line = 0);

}  // namespace lifescope

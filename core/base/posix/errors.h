#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/status/status.h"

namespace lifescope::platform {

// As in "cannot open: No such file or directory".
inline absl::Status SystemError(std::string_view action, int error = errno) {
  const std::string message = std::string(action) + ": " + std::generic_category().message(error);
  if (error == ENOENT) return absl::NotFoundError(message);
  return error == EACCES ? absl::PermissionDeniedError(message) : absl::UnavailableError(message);
}

inline absl::Status CannotWrite(int error = errno) { return SystemError("cannot write", error); }

}  // namespace lifescope::platform

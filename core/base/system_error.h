#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/status/status.h"

namespace lifescope {

// Describes errno. A full disk is not ResourceExhausted, which always means memory.
inline absl::Status SystemError(std::string_view action) {
  const int error = errno;
  const std::string message = std::string(action) + ": " + std::generic_category().message(error);
  if (error == ENOENT) return absl::NotFoundError(message);
  return error == EACCES ? absl::PermissionDeniedError(message) : absl::UnavailableError(message);
}

}  // namespace lifescope

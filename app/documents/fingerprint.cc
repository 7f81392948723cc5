#include <string>
#include <string_view>

#include "absl/hash/hash.h"
#include "base/platform.h"
#include "base/status.h"
#include "documents/file_link.h"

namespace lifescope {

absl::StatusOr<std::optional<Fingerprint>> FingerprintOf(const std::filesystem::path& path,
                                                         const std::stop_token& stop) {
  if (std::error_code ignored; !is_regular_file(path, ignored)) return std::nullopt;
  ASSIGN_OR_RETURN(const platform::File file, platform::File::OpenToRead(path));
  std::string buffer(size_t{64} << 10, '\0');
  Fingerprint hash = 0;
  for (uint64_t offset = 0; !stop.stop_requested(); offset += buffer.size()) {
    ASSIGN_OR_RETURN(const size_t count, file.ReadAt(offset, buffer));
    hash = absl::HashOf(hash, std::string_view(buffer.data(), count));
    if (count < buffer.size()) return hash;
  }
  return absl::CancelledError("stopped");
}

}  // namespace lifescope

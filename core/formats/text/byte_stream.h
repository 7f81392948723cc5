#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/interrupt.h"
#include "base/numbers.h"
#include "lifescope/formats.h"

namespace lifescope {

// Bytes that can be read more than once, a chunk at a time.
class ByteStream {
 public:
  virtual ~ByteStream() = default;

  // The next chunk, valid until the next call; empty at the end. Only the last chunk may be
  // shorter than a few kilobytes.
  virtual absl::StatusOr<std::string_view> Next() = 0;
  virtual absl::Status Rewind() = 0;
  // The share read so far, from 0 to 1.
  virtual double Progress() const = 0;
};

// Bytes that can also be read in any order.
class StoredBytes : public ByteStream {
 public:
  absl::StatusOr<std::string_view> Next() final;
  absl::Status Rewind() final {
    position_ = 0;
    return absl::OkStatus();
  }
  double Progress() const final { return Ratio(position_, std::max(Size(), position_) + 1); }
  virtual uint64_t Size() const = 0;
  // Returns less than a full buffer only at the end.
  virtual absl::StatusOr<size_t> ReadAt(uint64_t offset, std::span<char> buffer) const = 0;

 private:
  uint64_t position_ = 0;
  std::string chunk_;
};

// `bytes` must outlive the stream.
std::unique_ptr<StoredBytes> MemoryStream(std::string_view bytes);
absl::StatusOr<std::unique_ptr<StoredBytes>> FileStream(const std::filesystem::path& path,
                                                        const Interrupt& interrupt);
// Reads `source` to its end, into a temporary file if it is long.
absl::StatusOr<std::unique_ptr<StoredBytes>> SpooledStream(const ByteSource& source);

// `stream` itself or, if it is gzipped, its inflated content.
absl::StatusOr<std::unique_ptr<ByteStream>> Unpacked(std::unique_ptr<ByteStream> stream);

// The most bytes that may be read of a text that begins with `start`.
uint64_t TextLimitFor(std::string_view start);
absl::Status TextLimitError(uint64_t limit);

}  // namespace lifescope

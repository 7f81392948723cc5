#include "formats/text/byte_stream.h"

#include <optional>
#include <string>
#include <utility>

#include "base/platform.h"
#include "base/status.h"
#include "formats/limits.h"

namespace lifescope {
namespace {

constexpr size_t kChunkBytes = size_t{64} << 10;
constexpr size_t kSpoolInMemoryBytes = size_t{4} << 20;

class BytesInMemory : public StoredBytes {
 public:
  explicit BytesInMemory(std::string_view bytes) : bytes_(bytes) {}
  explicit BytesInMemory(std::string&& bytes) : owned_(std::move(bytes)), bytes_(owned_) {}

  uint64_t Size() const override { return bytes_.size(); }
  absl::StatusOr<size_t> ReadAt(uint64_t offset, std::span<char> buffer) const override {
    return offset < bytes_.size() ? bytes_.copy(buffer.data(), buffer.size(), offset) : 0;
  }

 private:
  std::string owned_;
  std::string_view bytes_;
};

class BytesInFile : public StoredBytes {
 public:
  explicit BytesInFile(platform::File file)
      : file_(std::move(file)), size_(file_.Size().value_or(0)) {}

  uint64_t Size() const override { return size_; }
  absl::StatusOr<size_t> ReadAt(uint64_t offset, std::span<char> buffer) const override {
    return file_.ReadAt(offset, buffer);
  }

 private:
  platform::File file_;
  uint64_t size_;
};

}  // namespace

absl::StatusOr<std::string_view> StoredBytes::Next() {
  chunk_.resize(kChunkBytes);
  ASSIGN_OR_RETURN(const size_t count, ReadAt(position_, chunk_));
  position_ += count;
  return std::string_view(chunk_).substr(0, count);
}

uint64_t TextLimitFor(std::string_view start) {
  return start.starts_with("[M2]") ? kMaxMacrocellBytes : kMaxTextBytes;
}

absl::Status TextLimitError(uint64_t limit) {
  return absl::OutOfRangeError("the text is past the limit of " + std::to_string(limit >> 30) +
                               " GiB");
}

std::unique_ptr<StoredBytes> MemoryStream(std::string_view bytes) {
  return std::make_unique<BytesInMemory>(bytes);
}

absl::StatusOr<std::unique_ptr<StoredBytes>> FileStream(const std::filesystem::path& path,
                                                        const Interrupt& interrupt) {
  ASSIGN_OR_RETURN(platform::File file, platform::File::OpenToRead(path));
  if (file.Size()) return std::make_unique<BytesInFile>(std::move(file));
  return SpooledStream([&](std::span<char> buffer) { return file.Read(buffer, interrupt); });
}

absl::StatusOr<std::unique_ptr<StoredBytes>> SpooledStream(const ByteSource& source) {
  std::string chunk(kChunkBytes, '\0');
  std::string held;
  std::optional<platform::File> spool;
  uint64_t limit = 0;
  for (uint64_t total = 0;;) {
    ASSIGN_OR_RETURN(const size_t count, source(chunk));
    if (count == 0) break;
    held.append(chunk, 0, count);
    total += count;
    if (!spool) limit = TextLimitFor(held);
    if (total > limit) return TextLimitError(limit);
    if (total < kSpoolInMemoryBytes) continue;
    if (!spool) {
      ASSIGN_OR_RETURN(spool, platform::File::CreateTemporary());
    }
    RETURN_IF_ERROR(WithPlace(spool->Write(held), "a temporary copy"));
    held.clear();
  }
  if (spool) return std::make_unique<BytesInFile>(*std::move(spool));
  return std::make_unique<BytesInMemory>(std::move(held));
}

}  // namespace lifescope

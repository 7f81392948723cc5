#include "formats/zip/zip_archive.h"

#include <zip.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/limits.h"

namespace lifescope {
namespace {

absl::Status ZipError(zip_error_t* error) {
  switch (zip_error_code_zip(error)) {
    case ZIP_ER_MEMORY:
      return OutOfMemory();
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
      return absl::InvalidArgumentError("the zip needs a password; unpack it first");
    case ZIP_ER_COMPNOTSUPP:
      return absl::InvalidArgumentError("the zip is packed in an unusual way; unpack it first");
    case ZIP_ER_NOZIP:
      return absl::DataLossError("damaged zip file: it ends before its list of contents");
    default:
      return absl::DataLossError("damaged zip file: " + Printable(zip_error_strerror(error)));
  }
}

class ZipEntryStream : public ByteStream {
 public:
  ZipEntryStream(zip_t* archive, size_t index, uint64_t declared_size)
      : archive_(archive), index_(index), declared_size_(declared_size) {}

  absl::StatusOr<std::string_view> Next() override {
    if (!file_) file_.reset(zip_fopen_index(archive_, index_, 0));
    if (!file_) return ZipError(zip_get_error(archive_));
    size_t filled = 0;
    while (filled < chunk_.size()) {
      const zip_int64_t count = zip_fread(file_.get(), &chunk_[filled], chunk_.size() - filled);
      if (count < 0) return ZipError(zip_file_get_error(file_.get()));
      if (count == 0) break;
      filled += count;
    }
    position_ += filled;
    if (position_ > declared_size_) {
      return absl::DataLossError("damaged zip file: an entry is longer than it declares");
    }
    return std::string_view(chunk_).substr(0, filled);
  }
  absl::Status Rewind() override {
    file_.reset();
    position_ = 0;
    return absl::OkStatus();
  }
  double Progress() const override { return Ratio(position_, declared_size_); }

 private:
  zip_t* archive_;
  size_t index_;
  uint64_t declared_size_;
  std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_{nullptr, zip_fclose};
  uint64_t position_ = 0;
  std::string chunk_ = std::string(size_t{64} << 10, '\0');
};

// Lets libzip read from StoredBytes.
class ZipSource {
 public:
  explicit ZipSource(const StoredBytes& bytes) : bytes_(bytes) { zip_error_init(&error_); }
  ZipSource(const ZipSource&) = delete;
  ZipSource& operator=(const ZipSource&) = delete;
  ~ZipSource() { zip_error_fini(&error_); }

  static zip_int64_t Serve(void* source, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    return static_cast<ZipSource*>(source)->Obey(command, data, size);
  }

  // libzip keeps all of the list of contents in memory, so what it may read is limited until then.
  bool list_is_too_long() const { return bytes_read_ > allowance_; }
  void LiftLimit() { allowance_ = UINT64_MAX; }

 private:
  zip_int64_t Obey(zip_source_cmd_t command, void* data, zip_uint64_t size) {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_OPEN:
      case ZIP_SOURCE_CLOSE:
      case ZIP_SOURCE_FREE:
        position_ = 0;
        return 0;
      case ZIP_SOURCE_READ:
        return Read({static_cast<char*>(data), size});
      case ZIP_SOURCE_SEEK:
        return Seek(zip_source_seek_compute_offset(position_, bytes_.Size(), data, size, &error_));
      case ZIP_SOURCE_TELL:
        return static_cast<zip_int64_t>(position_);
      case ZIP_SOURCE_STAT:
        return Describe(*static_cast<zip_stat_t*>(data));
      case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&error_, data, size);
      default:
        zip_error_set(&error_, ZIP_ER_OPNOTSUPP, 0);
        return -1;
    }
  }

  zip_int64_t Read(std::span<char> buffer) {
    const absl::StatusOr<size_t> count =
        CatchingBadAlloc([&] { return bytes_.ReadAt(position_, buffer); });
    bytes_read_ += count.value_or(0);
    if (!count.ok() || list_is_too_long()) {
      zip_error_set(&error_, ZIP_ER_READ, EIO);
      return -1;
    }
    position_ += *count;
    return static_cast<zip_int64_t>(*count);
  }

  zip_int64_t Seek(zip_int64_t position) {
    if (position < 0) return -1;
    position_ = position;
    return 0;
  }

  zip_int64_t Describe(zip_stat_t& facts) const {
    zip_stat_init(&facts);
    facts.size = bytes_.Size();
    facts.valid |= ZIP_STAT_SIZE;
    return sizeof(facts);
  }

  const StoredBytes& bytes_;
  zip_error_t error_{};
  uint64_t position_ = 0;
  uint64_t bytes_read_ = 0;
  uint64_t allowance_ = kMaxZipListBytes;
};

}  // namespace

absl::StatusOr<bool> ZipArchive::IsOne(const StoredBytes& bytes) {
  std::array<char, 4> start{};
  ASSIGN_OR_RETURN(const size_t count, bytes.ReadAt(0, start));
  const std::string_view signature(start.data(), count);
  // The second is that of a zip with nothing in it.
  return signature == "PK\x03\x04" || signature == "PK\x05\x06";
}

absl::StatusOr<ZipArchive> ZipArchive::Open(const StoredBytes& bytes) {
  if (bytes.Size() > kMaxZipBytes)
    return absl::OutOfRangeError("the zip is past the limit of 1 GiB");
  ZipArchive opened;
  const auto reader = std::make_shared<ZipSource>(bytes);
  zip_error_t error;
  zip_error_init(&error);
  const absl::Cleanup free_error = [&] { zip_error_fini(&error); };
  zip_source_t* source = zip_source_function_create(ZipSource::Serve, reader.get(), &error);
  if (source == nullptr) return ZipError(&error);
  zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, &error);
  // The deleter keeps the reader for as long as the archive needs it.
  archive != nullptr ? opened.archive_.reset(archive, [reader](zip_t* old) { zip_discard(old); })
                     : zip_source_free(source);
  const zip_int64_t count = opened.archive_ ? zip_get_num_entries(opened.archive_.get(), 0) : 0;
  if (count > kMaxZipEntries || reader->list_is_too_long()) {
    return absl::OutOfRangeError("the zip's list of contents is past the limit of " +
                                 WithCommas(kMaxZipEntries) + " entries, or of 4 MiB");
  }
  if (!opened.archive_) return ZipError(&error);
  reader->LiftLimit();
  for (zip_int64_t i = 0; i < count; ++i) {
    const char* name = zip_get_name(opened.archive_.get(), i, 0);
    if (name == nullptr) return ZipError(zip_get_error(opened.archive_.get()));
    // Some Windows programs write their own separator.
    std::ranges::replace(opened.names_.emplace_back(name), '\\', '/');
  }
  return opened;
}

absl::StatusOr<std::unique_ptr<ByteStream>> ZipArchive::Entry(size_t index) const {
  zip_stat_t facts;
  if (zip_stat_index(archive_.get(), index, 0, &facts) != 0) {
    return ZipError(zip_get_error(archive_.get()));
  }
  if (facts.size > kMaxMacrocellBytes) return TextLimitError(kMaxMacrocellBytes);
  return std::make_unique<ZipEntryStream>(archive_.get(), index, facts.size);
}

}  // namespace lifescope

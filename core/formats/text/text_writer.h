#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "formats/limits.h"
#include "lifescope/formats.h"
#include "lifescope/pattern_file.h"

namespace lifescope {

// What every format's writer works with. It buffers, and remembers the first failure.
class TextWriter {
 public:
  TextWriter(ByteSink sink, const WriteOptions& options)
      : sink_(std::move(sink)), options_(options) {}

  const WriteOptions& options() const { return options_; }

  void Write(char c) { buffer_ += c; }
  void Write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= kBufferBytes) Flush();
  }
  void WriteRepeated(char c, int64_t count);
  // Writes each line of `info` behind its prefix.
  void WriteInfo(const PatternInfo& info, std::string_view name_prefix,
                 std::string_view author_prefix, std::string_view comment_prefix);

  void RaiseLimitTo(uint64_t bytes) { limit_ = bytes; }
  void ExpectWork(double total) { total_work_ = total; }
  // Returns false if the writing has failed and should end.
  template <typename Amount>
  bool NoteWork(Amount amount) {
    work_ += static_cast<double>(amount);
    return status_.ok();
  }

  absl::Status Finish();

 private:
  static constexpr size_t kBufferBytes = size_t{64} << 10;

  void Flush();
  void WriteLines(std::string_view text, std::string_view first_prefix, std::string_view prefix);

  ByteSink sink_;
  const WriteOptions& options_;
  std::string buffer_;
  uint64_t limit_ = kMaxTextBytes;
  uint64_t written_ = 0;
  double work_ = 0;
  double total_work_ = 1;
  absl::Status status_;
};

// The refusal of a pattern that only a macrocell file can hold.
absl::Status TooLargeFor(std::string_view format_name, const Snapshot& snapshot);
// The refusal of one that not even macrocell can.
absl::Status TooManyNodes();
// Refuses a number that is too long to be read back. The message calls it `what`.
absl::Status CheckDigits(const BigInt& number, std::string_view what);

}  // namespace lifescope

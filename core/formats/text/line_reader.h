#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "base/text_decoder.h"
#include "formats/text/byte_stream.h"

namespace lifescope {

// A line without its indentation, quote marks and trailing blanks. A very long one comes in pieces.
struct Line {
  std::string_view text;
  int64_t number = 0;
  size_t indent = 0;        // Blanks after the last quote mark.
  bool continued = false;   // This is not the line's first piece.
  bool unfinished = false;  // Nor its last.
  char opener = '\0';       // The first character of the whole line.
  // The number of the [code] tag or Markdown fence that it is in. The text before the first is 0.
  int64_t block = 0;

  bool IsComment() const { return opener == '#' || opener == '!'; }
};

// The one clean-up stage between bytes and every format's reader.
class LineReader {
 public:
  // `block` is the only Line::block to read. Text between the blocks and after them is never read.
  // `on_chunk` is called before each chunk is read, and can end the reading with an error.
  LineReader(ByteStream& bytes, std::optional<int64_t> block,
             std::function<absl::Status()> on_chunk);

  // Moves to the next line or piece. Returns false at the end, or on failure.
  bool Next();
  const Line& line() const { return line_; }
  const absl::Status& status() const { return status_; }

  // Whether there was text that is in no Line.
  bool skipped_text() const { return skipped_text_; }

 private:
  bool NextRaw();
  bool Refill();
  // Returns false if nothing of the line is to be read.
  bool CutToBlock();
  bool OpenBlock();
  void StartLineAt(std::string_view text);

  ByteStream& bytes_;
  const std::optional<int64_t> only_block_;
  std::function<absl::Status()> on_chunk_;
  TextDecoder decoder_;
  absl::Status status_;
  std::string buffer_;
  size_t position_ = 0;
  uint64_t bytes_read_ = 0;
  uint64_t limit_ = 0;
  bool at_end_ = false;
  bool seen_text_ = false;
  bool buffer_may_hold_tags_ = false;
  Line line_;
  std::string_view closer_;        // Empty outside a block.
  std::string_view after_closer_;  // The rest of the line on which a block has just closed.
  bool skipped_text_ = false;
};

}  // namespace lifescope

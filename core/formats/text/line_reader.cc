#include "formats/text/line_reader.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/text.h"

namespace lifescope {
namespace {

constexpr size_t kLongestPiece = size_t{1} << 20;
constexpr size_t kNotFound = std::string_view::npos;

// Removes indentation and quote marks, and returns the blanks after the last of those.
size_t StripIndentation(std::string_view& text) {
  size_t indent = 0;
  while (!text.empty() && (IsBlank(text[0]) || text[0] == '>')) {
    indent = text[0] == '>' ? 0 : indent + 1;
    text.remove_prefix(1);
  }
  return indent;
}

size_t FindBlockOpener(std::string_view text) {
  for (size_t at = 0; (at = text.find_first_of("[`", at)) != kNotFound; ++at) {
    for (const std::string_view opener : {"[code]", "[code=", "```"}) {
      if (StartsWithIgnoringCase(text.substr(at), opener)) return at;
    }
  }
  return kNotFound;
}

bool OpensWebPage(std::string_view text) {
  return StartsWithIgnoringCase(text, "<!doctype") || StartsWithIgnoringCase(text, "<html") ||
         StartsWithIgnoringCase(text, "<?xml");
}

}  // namespace

LineReader::LineReader(ByteStream& bytes, std::optional<int64_t> block,
                       std::function<absl::Status()> on_chunk)
    : bytes_(bytes), only_block_(block), on_chunk_(std::move(on_chunk)), status_(bytes.Rewind()) {}

bool LineReader::Refill() {
  if (status_.ok()) status_ = on_chunk_();
  if (!status_.ok()) return false;
  const absl::StatusOr<std::string_view> chunk = bytes_.Next();
  status_ = chunk.status();
  if (!chunk.ok()) return false;
  at_end_ = chunk->empty();
  buffer_.erase(0, std::exchange(position_, 0));
  const bool is_text = decoder_.Decode(*chunk, buffer_);
  buffer_may_hold_tags_ = std::ranges::any_of(std::string_view("[`~"),
                                              [&](char c) { return buffer_.find(c) != kNotFound; });
  if (bytes_read_ == 0) limit_ = TextLimitFor(buffer_);
  bytes_read_ += chunk->size();
  if (bytes_read_ > limit_) status_ = TextLimitError(limit_);
  if (!is_text) {
    status_ = absl::InvalidArgumentError("this is binary data, not a pattern file");
  }
  return status_.ok();
}

void LineReader::StartLineAt(std::string_view text) {
  line_.continued = false;
  line_.indent = StripIndentation(text);
  line_.opener = text.empty() ? '\0' : text[0];
  line_.text = text;
}

bool LineReader::NextRaw() {
  if (!after_closer_.empty()) {
    StartLineAt(std::exchange(after_closer_, {}));
    return true;
  }
  size_t end = 0;
  while ((end = buffer_.find('\n', position_)) == kNotFound && !at_end_ &&
         buffer_.size() - position_ < kLongestPiece) {
    if (!Refill()) return false;
  }
  if (!status_.ok() || position_ >= buffer_.size()) return false;
  line_.continued = line_.unfinished;
  line_.unfinished = end == kNotFound && !at_end_;
  line_.text = std::string_view(buffer_).substr(position_, end - position_);
  if (line_.unfinished) {
    // Leave for the next piece whatever could be the start of a tag, or part of a character.
    size_t cut =
        std::min(line_.text.find_first_of("[`~", line_.text.size() - 8), line_.text.size() - 1);
    while (cut > line_.text.size() - 16 &&
           (line_.text[cut - 1] == line_.text[cut] || (line_.text[cut] & 0xC0) == 0x80)) {
      --cut;
    }
    line_.text = line_.text.substr(0, cut);
  }
  position_ += line_.text.size() + (end == kNotFound ? 0 : 1);
  if (!line_.unfinished) line_.text = TrimEnd(line_.text);
  if (!line_.continued) {
    ++line_.number;
    StartLineAt(line_.text);
  }
  if (!line_.text.empty() && !std::exchange(seen_text_, true) && OpensWebPage(line_.text)) {
    status_ = absl::InvalidArgumentError("this is an HTML page, not a pattern file");
  }
  return status_.ok();
}

bool LineReader::OpenBlock() {
  if (!buffer_may_hold_tags_ || line_.IsComment()) return false;
  std::string_view text = line_.text;
  const size_t start = text.starts_with("~~~") ? 0 : FindBlockOpener(text);
  if (start == kNotFound) return false;
  skipped_text_ = skipped_text_ || start > 0;
  if (text[start] == '[') {
    closer_ = "[/code]";
    text.remove_prefix(std::min(text.find(']', start), text.size() - 1) + 1);
  } else {
    closer_ = text[start] == '~' ? "~~~" : "```";
    text.remove_prefix(std::min(text.find_first_not_of(closer_[0], start), text.size()));
    // A lone word after a fence names a language; anything else is already the pattern.
    if (std::ranges::all_of(TrimStart(text), absl::ascii_isalnum)) text = {};
  }
  StartLineAt(text);
  ++line_.block;
  return true;
}

bool LineReader::CutToBlock() {
  const bool opening = closer_.empty();
  if (opening && !OpenBlock()) {
    skipped_text_ = skipped_text_ || (line_.block > 0 && !line_.text.empty());
    return line_.block == 0;
  }
  if (const size_t end = buffer_may_hold_tags_ ? FindIgnoringCase(line_.text, closer_) : kNotFound;
      end != kNotFound) {
    after_closer_ = line_.text.substr(end + std::exchange(closer_, {}).size());
    line_.text = TrimEnd(line_.text.substr(0, end));
  }
  return !line_.text.empty() || (!opening && !closer_.empty());
}

bool LineReader::Next() {
  while (NextRaw()) {
    const bool has_text = CutToBlock();
    const int64_t wanted = only_block_.value_or(line_.block);
    if (line_.block > wanted) return false;
    if (has_text && line_.block == wanted) return true;
  }
  return false;
}

}  // namespace lifescope

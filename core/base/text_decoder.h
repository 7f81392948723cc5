#pragma once

#include <string>
#include <string_view>

namespace lifescope {

// Turns chunks of bytes into UTF-8 with LF line ends, plain spaces and no invisible marks. They are
// UTF-16 if they start with its byte order mark. Otherwise each line is UTF-8, or else
// Windows-1252.
class TextDecoder {
 public:
  // Appends the text of `chunk` to `out`. An empty chunk marks the end. Returns false if it has a
  // zero byte, or is broken UTF-16, of which nothing is appended.
  bool Decode(std::string_view chunk, std::string& out);

 private:
  bool DecodeUtf16(std::string_view chunk);

  std::string first_two_bytes_;
  // What the next chunk may complete: part of a UTF-16 character, and the end of a line.
  std::string held_units_;
  std::string held_;
};

}  // namespace lifescope

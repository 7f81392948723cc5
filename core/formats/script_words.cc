#include "lifescope/script_words.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace lifescope {
namespace {

std::string_view TakeWordOrString(std::string_view& rest) {
  rest = TrimStart(rest);
  if (!rest.starts_with('"')) return TakeWord(rest);
  const size_t length = std::min(rest.find('"', 1), rest.size() - 1) + 1;
  return std::exchange(rest, rest.substr(length)).substr(0, length);
}

}  // namespace

ScriptWords::ScriptWords(std::span<const std::string> comments) : comments_(comments) {
  if (!comments.empty()) rest_ = comments[0];
  Take();
}

ScriptWords::Word ScriptWords::Take() {
  const Word taken = next_;
  while (true) {
    if (!inside_) {
      const size_t start = rest_.find("[[");
      inside_ = start != std::string_view::npos;
      rest_.remove_prefix(inside_ ? start + 2 : rest_.size());
    }
    next_.text = TakeWordOrString(rest_);
    if (next_.text == "]]") {
      inside_ = false;
    } else if (!next_.text.empty() || next_.comment + 1 >= comments_.size()) {
      return taken;
    } else {
      rest_ = comments_[++next_.comment];
    }
  }
}

}  // namespace lifescope

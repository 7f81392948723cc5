#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace lifescope {

// Goes through the words of the LifeViewer scripts in some comments, which stand between "[[" and
// "]]". A string in quotes is one word.
class ScriptWords {
 public:
  struct Word {
    size_t comment = 0;
    std::string_view text;  // Part of that comment. It is empty past the last word.
  };

  // `comments` must outlive this, unchanged.
  explicit ScriptWords(std::span<const std::string> comments);

  const Word& next() const { return next_; }
  bool AtEnd() const { return next_.text.empty(); }
  Word Take();

 private:
  std::span<const std::string> comments_;
  Word next_;
  std::string_view rest_;  // Of the next word's comment.
  bool inside_ = false;
};

}  // namespace lifescope

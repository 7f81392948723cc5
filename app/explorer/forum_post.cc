#include "explorer/forum_post.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "lifescope/formats.h"

namespace lifescope {
namespace {

constexpr size_t kMostPieces = 200;
constexpr size_t kNowhere = std::string_view::npos;

std::vector<std::string_view> CodeBlocksIn(std::string_view text) {
  const std::string lower = Lowercase(text);
  std::vector<std::string_view> blocks;
  // Each is looked for again only once it has been passed, so that one which is absent costs
  // little.
  constexpr std::array<std::string_view, 4> kOpeners = {"[code]", "[code=", "```", "~~~"};
  std::array<size_t, kOpeners.size()> places{};
  for (size_t at = 0; blocks.size() < kMostPieces;) {
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i] <= at) places[i] = lower.find(kOpeners[i], at);
    }
    const auto first = std::ranges::min_element(places) - places.begin();
    if (places[first] == kNowhere) break;
    const std::string_view opener = kOpeners[first];
    const bool is_tag = opener.starts_with('[');
    // The rest of a fence's line names a language.
    const size_t opener_end = lower.find(is_tag ? ']' : '\n', places[first]);
    if (opener_end == kNowhere) break;
    const std::string_view closer = is_tag ? "[/code]" : opener;
    const size_t end = std::min(lower.find(closer, opener_end), lower.size());
    // Tildes with no partner are most likely the line above a signature.
    if (end == lower.size() && opener == "~~~") {
      places[first] = kNowhere;
      continue;
    }
    blocks.push_back(text.substr(opener_end + 1, end - opener_end - 1));
    at = end + closer.size();
  }
  return blocks;
}

bool IsRleHeader(std::string_view line) {
  return line.starts_with('x') && TrimStart(line.substr(1)).starts_with('=') &&
         line.find(',') != kNowhere;
}

// The comments just above a header belong to it, except for a script that follows the last body.
void SplitAtHeaders(std::string_view text, std::vector<std::string_view>& pieces) {
  size_t piece_start = 0;
  size_t comments_start = 0;
  bool has_header = false;
  bool follows_body = false;
  for (size_t start = 0; start < text.size() && pieces.size() + 1 < kMostPieces;) {
    const size_t end = std::min(text.find('\n', start), text.size() - 1) + 1;
    std::string_view line = text.substr(start, end - start);
    line.remove_prefix(std::min(line.find_first_not_of("> \t"), line.size()));
    if (IsRleHeader(line) && std::exchange(has_header, true)) {
      pieces.push_back(text.substr(piece_start, comments_start - piece_start));
      piece_start = comments_start;
    }
    const bool is_comment = line.starts_with('#');
    if (!is_comment || (follows_body && line.find("]]") != kNowhere)) comments_start = end;
    if (!is_comment || line.starts_with("#N"))
      follows_body = !is_comment && line.find('!') != kNowhere;
    start = end;
  }
  pieces.push_back(text.substr(piece_start));
}

}  // namespace

std::vector<std::string_view> SplitPost(std::string_view text) {
  if (text.size() > kLongestPost) return {text};
  std::vector<std::string_view> blocks = CodeBlocksIn(text);
  if (blocks.empty()) blocks = {text};
  std::vector<std::string_view> pieces;
  for (const std::string_view block : blocks) {
    if (pieces.size() < kMostPieces) SplitAtHeaders(block, pieces);
  }
  return pieces;
}

absl::StatusOr<std::string> FormatPost(const Snapshot& pattern, const PatternInfo& info,
                                       const WriteOptions& options) {
  std::string post = "[code]\n";
  const ByteSink append = [&](std::string_view bytes) {
    post += bytes;
    if (post.size() <= size_t{1} << 20) return absl::OkStatus();
    return absl::OutOfRangeError("that is too much for a post; save it, and attach the file");
  };
  RETURN_IF_ERROR(
      WritePatternStream(append, {Format::kRle, false}, pattern, info, options).status());
  return post + "[/code]\n";
}

}  // namespace lifescope

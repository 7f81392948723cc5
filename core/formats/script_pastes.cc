#include "formats/script_pastes.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>

#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/run_length.h"
#include "lifescope/script_words.h"
#include "tree/state_algebra.h"

namespace lifescope {
namespace {

constexpr int kMostPastes = 10'000;

// In the order of Symmetry.
constexpr std::array<std::string_view, 8> kTurnWords = {"IDENTITY", "FLIPX", "FLIPY", "FLIP",
                                                        "SWAPXY",   "RCW",   "RCCW",  "SWAPXYFLIP"};

// "COLOR PASTE" only sets a colour.
bool TakeIfPaste(ScriptWords& words) {
  const std::string_view word = words.Take().text;
  if (word == "COLOR" || word == "COLOUR") words.Take();
  return word == "PASTE";
}

class PasteScript {
 public:
  PasteScript(ReadContext& context, std::span<const std::string> comments)
      : context_(context), words_(comments) {}

  absl::StatusOr<Snapshot> Run() {
    for (int commands = 0; !words_.AtEnd();) {
      const ScriptWords::Word word = words_.next();
      const bool pastes = TakeIfPaste(words_);
      if ((pastes || word.text == "RLE") && ++commands > kMostPastes)
        return absl::OutOfRangeError("the script is past the limit of 10,000 pastes");
      if (pastes) RETURN_IF_ERROR(Paste(word));
      if (word.text == "RLE") RETURN_IF_ERROR(Define());
      if (word.text == "RECIPE") recipes_.insert(words_.Take().text);
      if (word.text == "PASTET") ReadTimes();
      if (word.text == "PASTEMODE") mode_ = words_.Take().text;
    }
    return cells_;
  }

  // The words of the commands that have done all that they ever would, in order.
  const std::vector<ScriptWords::Word>& spent() const { return spent_; }

 private:
  std::string_view TakeArgument() { return arguments_.emplace_back(words_.Take()).text; }

  bool NumberIsNext() const { return ParseInteger(words_.next().text).ok(); }
  BigInt TakeNumberOrZero() { return NumberIsNext() ? *ParseInteger(TakeArgument()) : BigInt(); }

  // "PASTET first [gap...]" or "PASTET EVERY interval [first [last]]"
  void ReadTimes() {
    repeats_ = words_.next().text == "EVERY";
    if (repeats_) {
      words_.Take();
      TakeNumberOrZero();
    }
    at_start_ = TakeNumberOrZero() == 0;
    repeats_ = repeats_ || NumberIsNext() || recipes_.contains(words_.next().text);
  }

  // A long RLE may be split into several words. Commands are in capitals alone.
  std::string TakeRle() {
    std::string rle(TakeArgument());
    while (!rle.ends_with('!') && !named_.contains(rle) && !NumberIsNext() &&
           words_.next().text.find_first_of("0123456789bo.$!") != std::string_view::npos) {
      rle += TakeArgument();
    }
    return rle;
  }

  // Gives nothing for random cells, for those that must be run first, as in "glider[3]", and for
  // what is neither a name nor RLE.
  absl::StatusOr<std::optional<Snapshot>> CellsOf(const std::string& rle) {
    if (const auto named = named_.find(rle); named != named_.end()) return named->second;
    if (rle == "RANDCELLS" || rle.find('[') != std::string::npos) return std::nullopt;
    RunLengthDecoder decoder(context_, RunLengthDecoder::Dialect::kRle, {});
    const absl::Status status = decoder.Feed(rle).status();
    const absl::StatusOr<Snapshot> cells = status.ok() ? decoder.Finish() : status;
    if (absl::IsInvalidArgument(cells.status())) return std::nullopt;
    RETURN_IF_ERROR(cells.status());
    return *cells;
  }

  // "name-or-rle [x y] [turn]"
  absl::StatusOr<std::optional<Snapshot>> TakeCells() {
    ASSIGN_OR_RETURN(const std::optional<Snapshot> cells, CellsOf(TakeRle()));
    const Point at{TakeNumberOrZero(), TakeNumberOrZero()};
    const auto* turn = std::ranges::find(kTurnWords, words_.next().text);
    const auto symmetry = static_cast<Symmetry>((turn - kTurnWords.begin()) % 8);
    if (turn != kTurnWords.end()) TakeArgument();
    if (!cells) return std::nullopt;
    TreeBuilder builder(context_.store(), context_.interrupt());
    const auto place = [&](Tree plane) {
      return Shifted(builder, Turned(builder, plane, symmetry), at);
    };
    ASSIGN_OR_RETURN(Snapshot placed,
                     builder.Finish(EachPlane(AdoptedPlanes(builder, *cells), place), Rule(), 0));
    return placed;
  }

  absl::Status Define() {
    const std::string name(words_.Take().text);
    ASSIGN_OR_RETURN(named_[name], TakeCells());
    return absl::OkStatus();
  }

  absl::Status Paste(const ScriptWords::Word& keyword) {
    arguments_ = {keyword};
    ASSIGN_OR_RETURN(const std::optional<Snapshot> cells, TakeCells());
    const bool more_follow = words_.next().text == "XT" || words_.next().text == "YT";
    if (!at_start_ || repeats_ || more_follow) {
      context_.Warn("the script pastes cells after generation 0, which Lifescope does not do");
    }
    const bool is_due = std::exchange(at_start_, at_start_ && !more_follow);
    if (!is_due) return absl::OkStatus();
    ASSIGN_OR_RETURN(const bool placed, cells ? Place(*cells) : false);
    if (!placed) {
      context_.Warn("the script's PASTE of " + Quoted(arguments_[1].text) +
                    " was left out: only RLE and its names can be placed, by OR, XOR, AND or COPY");
    } else if (!repeats_ && !more_follow) {
      spent_.insert(spent_.end(), arguments_.begin(), arguments_.end());
    }
    return absl::OkStatus();
  }

  // Returns whether the mode is one that is known.
  absl::StatusOr<bool> Place(const Snapshot& pasted) {
    using enum SetOperation;
    ASSIGN_OR_RETURN(const Snapshot moved, context_.Moved(pasted, context_.script_origin()));
    TreeBuilder builder(context_.store(), context_.interrupt());
    PlaneTrees below = AdoptedPlanes(builder, cells_);
    PlaneTrees above = AdoptedPlanes(builder, moved);
    const bool intersects = mode_ == "AND" || mode_ == "1";
    const bool toggles = mode_ == "XOR" || mode_ == "6";
    if (intersects) above = Combined(builder, above, below, kIntersection);
    if (intersects || mode_ == "COPY" || mode_ == "X" || mode_ == "3") {
      below = Painted(builder, below, Solid(builder, moved.Bounds().value_or(Rect())), 0);
    } else if (!toggles && mode_ != "OR" && mode_ != "7") {
      return false;
    }
    const SetOperation operation = toggles ? kSymmetricDifference : kUnion;
    ASSIGN_OR_RETURN(cells_, builder.Finish(Combined(builder, below, above, operation), Rule(), 0));
    return true;
  }

  ReadContext& context_;
  Snapshot cells_;
  ScriptWords words_;
  std::map<std::string, std::optional<Snapshot>> named_;
  std::set<std::string_view> recipes_;
  std::string_view mode_ = "OR";
  bool at_start_ = true;
  bool repeats_ = false;
  std::vector<ScriptWords::Word> arguments_;  // Of the present command.
  std::vector<ScriptWords::Word> spent_;
};

// `words` lie in `comments`, in order. A comment that was only a script of those words goes too.
void EraseWords(std::span<const ScriptWords::Word> words, std::vector<std::string>& comments) {
  std::vector<std::string> kept;
  for (size_t i = 0; i < comments.size(); ++i) {
    const bool changes = !words.empty() && words[0].comment == i;
    std::string_view rest = comments[i];
    std::string text;
    for (; !words.empty() && words[0].comment == i; words = words.subspan(1)) {
      const auto start = static_cast<size_t>(words[0].text.data() - rest.data());
      text += rest.substr(0, start);
      rest = TrimStart(rest.substr(start + words[0].text.size()));
    }
    text += rest;
    if (!changes || (!Trim(text).empty() && Trim(text) != "[[ ]]")) kept.push_back(std::move(text));
  }
  comments = std::move(kept);
}

bool HasPastes(std::span<const std::string> comments) {
  for (ScriptWords words(comments); !words.AtEnd();) {
    if (TakeIfPaste(words)) return true;
  }
  return false;
}

bool AsksForSoup(std::span<const std::string> comments) {
  for (ScriptWords words(comments); !words.AtEnd();) {
    if (words.Take().text == "RANDOMIZE") return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<Snapshot> PlacePastes(ReadContext& context, Snapshot cells,
                                     std::vector<std::string>& comments) {
  if (cells.IsEmpty() && AsksForSoup(comments))
    context.Warn("the script asks for random cells, which Lifescope does not make");
  if (!HasPastes(comments)) return cells;
  // Golly shows such a file without them, and a file that was saved may have them already.
  if (!cells.IsEmpty() || context.generation() != 0) {
    context.Warn("the script pastes more cells, which were not added to the file's own");
    return cells;
  }
  PasteScript script(context, comments);
  ASSIGN_OR_RETURN(Snapshot pasted, script.Run());
  if (!script.spent().empty() && !pasted.IsEmpty()) EraseWords(script.spent(), comments);
  return pasted;
}

}  // namespace lifescope

#include "documents/view_script.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/geometry.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "lifescope/script_words.h"

namespace lifescope {
namespace {

constexpr size_t kMostWords = 20'000;
constexpr double kFastestGps = 60;

using Word = ScriptWords::Word;

std::vector<Word> WordsOfScripts(const PatternInfo& info) {
  std::vector<Word> words;
  for (ScriptWords script(info.comments); !script.AtEnd() && words.size() < kMostWords;)
    words.push_back(script.Take());
  return words;
}

struct Fraction {
  BigInt Rounded() const { return (top * 2 + bottom) / (bottom * 2); }

  BigInt top;
  BigInt bottom = 1;
};

// As in 12, -0.25 or 1/4.
std::optional<Fraction> ParseFraction(std::string_view text) {
  const size_t mark = std::min(text.find_first_of("./"), text.size());
  const std::string_view after = text.substr(std::min(mark + 1, text.size()));
  if (after.size() > kMaxDigits) return std::nullopt;
  const bool divides = text.substr(mark).starts_with('/');
  const absl::StatusOr<BigInt> top =
      ParseInteger(std::string(text.substr(0, mark)).append(divides ? "" : after));
  if (!top.ok()) return std::nullopt;
  const BigInt bottom = divides ? ParseInteger(after).value_or(0) : BigInt::Power(10, after.size());
  return bottom > 0 ? std::optional(Fraction{*top, bottom}) : std::nullopt;
}

// A negative one is the cells to a pixel.
std::optional<int> ZoomOf(const Fraction& scale) {
  if (scale.top == 0) return std::nullopt;
  const double octaves = (Log2(scale.top.Abs()) - Log2(scale.bottom)) * scale.top.Sign();
  return static_cast<int>(std::lround(octaves * Viewport::kOctave));
}

// Release 2 saved a view as a line of just these settings, in this order, and counted its X and Y
// from the middle of the cells.
bool IsViewOfRelease2(std::string_view comment) {
  if (!comment.starts_with("[[ X ") || !comment.ends_with(" ]]")) return false;
  TakeWord(comment);
  for (const std::string_view keyword : {"X", "Y", "ZOOM", "STEP", "GPS"}) {
    if (TakeWord(comment) != keyword || !ParseFraction(TakeWord(comment))) return false;
  }
  const std::string_view last = TakeWord(comment);
  return last == "]]" || last == "TRACK";
}

Point MiddleOf(const Snapshot& pattern) { return MiddleCell(pattern.Bounds().value_or(Rect())); }

// Puts Y before X in a view that would otherwise be taken for release 2's, where that matters.
void MarkViewAsCurrent(const Snapshot& pattern, PatternInfo& info) {
  if (CameraOrigin(pattern) == MiddleOf(pattern)) return;
  for (std::string& comment : info.comments) {
    if (!IsViewOfRelease2(comment)) continue;
    const auto at = [&](std::string_view word) {
      return comment.begin() + static_cast<ptrdiff_t>(comment.find(word));
    };
    std::rotate(at("X"), at("Y"), at("ZOOM"));
  }
}

class ScriptReader {
 public:
  ScriptReader(const PatternInfo& info, const Snapshot& pattern)
      : words_(WordsOfScripts(info)),
        middle_(MiddleOf(pattern)),
        origin_(AnchorOf(pattern, info).camera_origin) {
    for (; at_ < words_.size(); ++at_) {
      const std::string keyword = Lowercase(words_[at_].text);
      if (keyword == "label") ReadLabel();
      const bool is_waypoint = keyword == "t" && Argument(1).value_or(Fraction()).top > 0;
      past_waypoint_ |= is_waypoint || keyword == "poi" || keyword == "pause";
      if (past_waypoint_) continue;
      if (const size_t arguments = ReadSetting(keyword); arguments > 0) {
        for (size_t i = 0; i <= arguments; ++i) settings_.push_back(words_[at_ + i]);
        at_ += arguments;
      }
    }
    if (step_ || rate_)
      script_.pace = Pace::OfSteps(step_.value_or(1), rate_.value_or(kFastestGps));
  }

  const ViewScript& script() const { return script_; }
  // The words that gave the view and the speed, in order.
  const std::vector<Word>& settings() const { return settings_; }
  // Those of a label, from its keyword to its text. There are none if there is no such label.
  std::span<const Word> WordsOfLabel(size_t number) const {
    return number < label_words_.size() ? label_words_[number] : std::span<const Word>();
  }

 private:
  std::optional<Fraction> Argument(size_t number) const {
    return at_ + number < words_.size() ? ParseFraction(words_[at_ + number].text) : std::nullopt;
  }

  // Returns how many arguments it took.
  size_t ReadSetting(const std::string& keyword) {
    const std::optional<Fraction> value = Argument(1);
    if (!value) return 0;
    if (keyword == "x" || keyword == "y") {
      const auto axis = keyword == "x" ? &Point::x : &Point::y;
      if (!script_.centre) script_.centre = middle_;
      *script_.centre.*axis = origin_.*axis + value->Rounded();
    } else if (keyword == "zoom" || keyword == "z") {
      script_.zoom = ZoomOf(*value);
    } else if (keyword == "step" && value->Rounded() > 0) {
      step_ = value->Rounded();
    } else if (keyword == "gps" && value->top > 0) {
      rate_ = Ratio(value->top, value->bottom);
    } else if (const std::optional<Fraction> down = Argument(2); keyword == "track" && down) {
      const Point moved{value->top * down->bottom, down->top * value->bottom};
      const BigInt period = value->bottom * down->bottom;
      const BigInt common = BigInt::Gcd(BigInt::Gcd(moved.x, moved.y), period);
      script_.track = {{moved.x / common, moved.y / common}, period / common};
      return 2;
    } else {
      return 0;
    }
    return 1;
  }

  // LABEL x y zoom "text"
  void ReadLabel() {
    const auto [x, y, scale] = std::array{Argument(1), Argument(2), Argument(3)};
    size_t last = at_ + 4;
    if (last < words_.size() && Lowercase(words_[last].text) == "fixed") ++last;
    if (!x || !y || !scale || last >= words_.size() || script_.labels.size() == kMostLabels) return;
    std::string_view text = words_[last].text;
    if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) return;
    script_.labels.push_back(
        {Point{x->Rounded(), y->Rounded()}, ZoomOf(*scale).value_or(0),
         absl::StrReplaceAll(std::string(text.substr(1, text.size() - 2)), {{"##", "#"}})});
    label_words_.push_back(std::span(words_).subspan(at_, last + 1 - at_));
  }

  const std::vector<Word> words_;
  const Point middle_;
  const Point origin_;
  size_t at_ = 0;
  bool past_waypoint_ = false;
  std::optional<BigInt> step_;
  std::optional<double> rate_;
  ViewScript script_;
  std::vector<Word> settings_;
  std::vector<std::span<const Word>> label_words_;
};

std::string ZoomWord(int zoom) {
  const double octaves = std::abs(static_cast<double>(zoom)) / Viewport::kOctave;
  return (zoom < 0 ? "-" : "") +
         (octaves < 12 ? absl::StrFormat("%.4g", std::exp2(octaves)) : Exp2(octaves).ToString());
}

std::string ScriptOf(const ViewScript& view, const Point& origin) {
  std::string script = "[[";
  if (view.centre) {
    const Point offset = *view.centre - origin;
    script += " X " + offset.x.ToString() + " Y " + offset.y.ToString();
  }
  if (view.zoom) script += " ZOOM " + ZoomWord(*view.zoom);
  if (view.pace) {
    script += absl::StrFormat(" STEP %s GPS %.3g", view.pace->FrameLength().ToString(),
                              std::min(1 / view.pace->FrameInterval().count(), kFastestGps));
  }
  if (view.track) {
    const std::string per = "/" + view.track->period.ToString();
    script += " TRACK " + view.track->displacement.x.ToString() + per + " " +
              view.track->displacement.y.ToString() + per;
  }
  return script + " ]]";
}

struct Rewording {
  Word word;
  std::string text;  // If it is empty, the blank after the word goes too.
};

// The words are in order, and lie in `comments`.
std::vector<std::string> Reworded(const std::vector<std::string>& comments,
                                  std::vector<Rewording> changes) {
  std::vector<std::string> result = comments;
  // From the last to the first, so that the places of the others hold.
  std::ranges::reverse(changes);
  for (const auto& [word, text] : changes) {
    std::string& comment = result[word.comment];
    const size_t start = word.text.data() - comments[word.comment].data();
    const size_t end = start + word.text.size();
    const bool takes_blank = text.empty() && end < comment.size() && IsBlank(comment[end]);
    comment.replace(start, word.text.size() + size_t{takes_blank}, text);
  }
  return result;
}

// `number` plus `distance`, exactly, and spelt in the same way.
std::string Added(std::string_view number, const BigInt& distance) {
  const auto [top, bottom] = *ParseFraction(number);
  const BigInt sum = top + distance * bottom;
  if (bottom == 1) return sum.ToString();
  if (number.find('/') != std::string_view::npos) return sum.ToString() + "/" + bottom.ToString();
  return (sum < 0 ? "-" : "") + (sum.Abs() / bottom).ToString() + "." +
         (sum.Abs() % bottom + bottom).ToString().substr(1);
}

// In LifeViewer a lone # starts a variable, and nothing else here may seem to end the string.
std::string QuotedForScript(const std::string& text) {
  std::string quoted = "\"";
  for (const char character : Printable(absl::StrReplaceAll(text, {{"\n", "\\n"}, {"#", "##"}}))) {
    if (character == '"') {
      quoted += quoted.size() == 1 || quoted.back() == ' ' ? "“" : "”";
    } else {
      if ((character == ']' || character == '[') && quoted.back() == character) quoted += ' ';
      quoted += character;
    }
  }
  return quoted + (quoted.ends_with('\\') ? " \"" : "\"");
}

}  // namespace

Point CameraOrigin(const Snapshot& pattern) {
  const Rect bounds = pattern.Bounds().value_or(Rect());
  return pattern.rule().grid().IsBounded() ? Point() : MiddleCell(bounds) - bounds.Corner();
}

ScriptAnchor AnchorOf(const Snapshot& pattern, const PatternInfo& info) {
  const bool is_old = std::ranges::any_of(info.comments, IsViewOfRelease2);
  return {is_old ? MiddleOf(pattern) : CameraOrigin(pattern), pattern.generation()};
}

ViewScript ReadViewScript(const PatternInfo& info, const Snapshot& pattern) {
  return ScriptReader(info, pattern).script();
}

void RecordView(const ViewScript& view, const Snapshot& pattern, PatternInfo& info) {
  const ScriptReader reader(info, pattern);
  std::vector<Rewording> removals;
  for (const Word& word : reader.settings()) removals.push_back({word, ""});
  std::vector<std::string> comments = Reworded(info.comments, std::move(removals));
  std::erase(comments, "[[ ]]");
  // It must come before any waypoint.
  const auto first_script = std::ranges::find_if(
      comments, [](const std::string& line) { return line.find("[[") != std::string::npos; });
  comments.insert(first_script, ScriptOf(view, CameraOrigin(pattern)));
  info.comments = std::move(comments);
  MarkViewAsCurrent(pattern, info);
}

void AddLabel(const ViewScript::Label& label, PatternInfo& info) {
  info.comments.push_back(absl::StrFormat("[[ LABEL %s %s %s %s ]]", label.cell.x.ToString(),
                                          label.cell.y.ToString(), ZoomWord(label.zoom),
                                          QuotedForScript(label.text)));
}

void MoveLabel(size_t number, const Point& cell, PatternInfo& info) {
  const ScriptReader reader(info, {});
  if (const std::span<const Word> words = reader.WordsOfLabel(number); !words.empty())
    info.comments =
        Reworded(info.comments, {{words[1], cell.x.ToString()}, {words[2], cell.y.ToString()}});
}

std::vector<size_t> LabelsIn(const Rect& box, const PatternInfo& info) {
  const std::vector<ViewScript::Label> labels = ReadViewScript(info, {}).labels;
  std::vector<size_t> numbers;
  for (size_t number = 0; number < labels.size(); ++number) {
    if (box.Contains(labels[number].cell)) numbers.push_back(number);
  }
  return numbers;
}

void ShiftLabels(const std::vector<size_t>& numbers, const Point& offset, PatternInfo& info) {
  const ScriptReader reader(info, {});
  std::vector<Rewording> changes;
  for (const size_t number : numbers) {
    if (const std::span<const Word> words = reader.WordsOfLabel(number); !words.empty())
      changes.insert(changes.end(), {{words[1], Added(words[1].text, offset.x)},
                                     {words[2], Added(words[2].text, offset.y)}});
  }
  if (!changes.empty()) info.comments = Reworded(info.comments, std::move(changes));
}

void RewordLabel(size_t number, const std::string& text, PatternInfo& info) {
  const ScriptReader reader(info, {});
  std::vector<Rewording> changes;
  for (const Word& word : reader.WordsOfLabel(number)) changes.push_back({word, ""});
  if (changes.empty()) return;
  if (!text.empty()) changes = {{changes.back().word, QuotedForScript(text)}};
  info.comments = Reworded(info.comments, std::move(changes));
  std::erase(info.comments, "[[ ]]");
}

void MoveScript(const Point& drawings, const Point& camera, PatternInfo& info) {
  const std::vector<Word> words = WordsOfScripts(info);
  std::vector<Rewording> changes;
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string keyword = Lowercase(words[at].text);
    // What follows COLOR only names a thing to colour, as in COLOR LABEL 255 0 0.
    if (keyword == "color" || keyword == "colour") ++at;
    size_t numbers = 0;
    while (at + numbers + 1 < words.size() && ParseFraction(words[at + numbers + 1].text))
      ++numbers;
    const auto move = [&](size_t argument, const BigInt& distance) {
      const Word& word = words[at + argument];
      if (distance != 0) changes.push_back({word, Added(word.text, distance)});
    };
    if ((keyword == "x" || keyword == "y") && numbers > 0) {
      move(1, keyword == "x" ? camera.x : camera.y);
    } else if (keyword == "label" || keyword == "arrow" || keyword == "polyline" ||
               keyword == "polyfill") {
      // Each has pairs of coordinates, and then a zoom.
      for (size_t i = 1; i < numbers; ++i) move(i, i % 2 == 1 ? drawings.x : drawings.y);
    }
    at += numbers;
  }
  if (!changes.empty()) info.comments = Reworded(info.comments, std::move(changes));
}

PatternInfo InfoToWrite(PatternInfo info, const ScriptAnchor& anchor, const Snapshot& written,
                        const Point& shift, std::optional<ViewScript> view) {
  Point camera = anchor.camera_origin + shift - CameraOrigin(written);
  // A camera that tracks has moved on since the script's generation.
  if (const std::optional<Motion> track = ReadViewScript(info, written).track;
      track && !written.rule().grid().IsBounded()) {
    const BigInt elapsed = written.generation() - anchor.generation;
    camera = camera + Point{track->displacement.x * elapsed / track->period,
                            track->displacement.y * elapsed / track->period};
  }
  MoveScript(shift, camera, info);
  if (view && view->centre) view->centre = *view->centre + shift;
  view ? RecordView(*view, written, info) : MarkViewAsCurrent(written, info);
  return info;
}

absl::StatusOr<Motion> ParseVelocity(std::string_view text) {
  std::string compact = Lowercase(text);
  std::erase_if(compact, IsBlank);
  const size_t comma = compact.find(',');
  const size_t close = compact.find(')');
  const size_t slash = std::min(compact.find('/'), compact.size());
  if (!compact.starts_with('(') || close > slash || comma > close || slash - close > 2 ||
      (slash - close == 2 && compact[close + 1] != 'c'))
    return absl::InvalidArgumentError("a velocity looks like (2,-1)c/6");
  Motion motion;
  ASSIGN_OR_RETURN(motion.displacement.x,
                   ParseInteger(compact.substr(1, comma - 1), "the distance"));
  ASSIGN_OR_RETURN(motion.displacement.y,
                   ParseInteger(compact.substr(comma + 1, close - comma - 1), "the distance"));
  if (slash < compact.size()) {
    ASSIGN_OR_RETURN(motion.period, ParseCount(compact.substr(slash + 1)));
  }
  if (motion.period <= 0) return absl::InvalidArgumentError("the period must be at least 1");
  return motion;
}

}  // namespace lifescope

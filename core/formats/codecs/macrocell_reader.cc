#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/embedded_rules.h"
#include "store/spilling_array.h"
#include "tree/state_algebra.h"
#include "tree/tree_builder.h"

namespace lifescope {
namespace {

// The file's leaves are 8 by 8.
constexpr int kBlockLevel = 3;
// Squares are made so many at a time, which lets their cache misses overlap.
constexpr size_t kMostUnmade = 512;

// Each line is read as a two-state square in each plane that the rule needs.
class MacrocellReader {
 public:
  explicit MacrocellReader(ReadContext& context)
      : context_(context),
        builder_(context.store(), context.interrupt()),
        entries_(context.store().get(), size_t{7} << 20),
        levels_(context.store().get(), size_t{1} << 20) {}

  absl::StatusOr<Snapshot> Read() {
    while (context_.NextLine() && builder_.ok()) {
      const Line& line = context_.line();
      if (line.text.empty()) continue;
      if (!std::exchange(past_signature_, true)) {
        count_may_follow_ = line.text == kOwnMacrocellSignature;
        continue;
      }
      if (std::exchange(count_may_follow_, false) && line.text.starts_with("# Population")) {
        count_line_ = line.text;
        continue;
      }
      if (line.opener == '#') {
        RETURN_IF_ERROR(ReadTag(line));
        continue;
      }
      if (lines_ >= kMaxMacrocellNodes) {
        return absl::OutOfRangeError("past the limit of " + WithCommas(kMaxMacrocellNodes) +
                                     " nodes");
      }
      if (lines_ == 0) planes_ = PlanesForStates(context_.rules().states_in_file());
      highest_earlier_level_ = std::max(highest_earlier_level_, last_level_);
      const absl::Status status = IsDigit(line.opener) ? ReadNode(line.text) : ReadBlock(line.text);
      RETURN_IF_ERROR(levels_.status());
      RETURN_IF_ERROR(entries_.status());
      RETURN_IF_ERROR(status);
      levels_.Set(++lines_, static_cast<uint16_t>(last_level_));
      is_used_.push_back(false);
      if (unmade_.size() >= kMostUnmade) MakeSquares();
    }
    MakeSquares();
    RETURN_IF_ERROR(builder_.status());
    RETURN_IF_ERROR(CheckNodesMakeOneTree());
    PlaneTrees roots;
    for (size_t plane = 0; plane < planes_; ++plane) roots[plane] = RootTree(plane);
    RETURN_IF_ERROR(entries_.status());
    ASSIGN_OR_RETURN(Snapshot cells, builder_.Finish(roots, Rule(), 0));
    if (!count_line_.empty() &&
        count_line_ != MacrocellCountLine(cells.Population(), last_level_)) {
      return absl::InvalidArgumentError(
          "truncated or edited: the nodes do not have the population and level on its second line");
    }
    return cells;
  }

 private:
  // One numbered line of the file, in one plane. Line 0 stands for empty space at any level.
  struct Entry {
    static Entry OfCells(uint64_t cells) {
      return {{static_cast<uint32_t>(cells), static_cast<uint32_t>(cells >> 32)}};
    }
    static Entry OfId(NodeId id) { return {{static_cast<uint32_t>(id)}}; }

    // Up to the level of a block: the cells, as rows of 8 bits.
    uint64_t cells() const { return words[0] | uint64_t{words[1]} << 32; }
    // From the level of a leaf up, once the square has been made.
    NodeId id() const { return static_cast<NodeId>(words[0]); }

    // Otherwise these are the numbers of its four parts.
    std::array<uint32_t, 4> words{};
  };
  // An entry of the level of a leaf or above that has no id yet.
  struct Unmade {
    size_t line;
    size_t plane;
    int level;
    Entry entry;
  };
  using Parts = std::array<Entry, 4>;

  Entry EntryOf(size_t line, size_t plane) { return entries_.Get(line * planes_ + plane); }
  // Sets one plane of the present line.
  void Keep(size_t plane, const Entry& entry) {
    entries_.Set((lines_ + 1) * planes_ + plane, entry);
  }
  Parts PartsOf(const Entry& by_number, size_t plane) {
    Parts parts;
    for (size_t i = 0; i < 4; ++i) parts[i] = EntryOf(by_number.words[i], plane);
    return parts;
  }

  absl::Status CheckNodesMakeOneTree() const {
    if (lines_ == 0 && !names_rule_) {
      return absl::InvalidArgumentError("truncated: the file has neither a rule nor any node");
    }
    if (lines_ == 0 || has_timeline_) return absl::OkStatus();
    if (highest_earlier_level_ >= last_level_) {
      return absl::InvalidArgumentError("truncated: the file ends before its root node");
    }
    const auto unused = std::find(is_used_.begin() + 1, is_used_.end(), false) - is_used_.begin();
    if (std::cmp_equal(unused, lines_)) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat("truncated: nothing uses node ", unused));
  }

  absl::Status ReadTag(const Line& line) {
    if (EmbeddedRules::IsMacrocellLine(line.text) &&
        !context_.detection().first_rule_file.empty()) {
      return absl::OkStatus();
    }
    std::string_view rest = line.text;
    const std::string tag = line.continued ? "" : Lowercase(TakeWord(rest));
    if (tag == "#cll" && TakeWord(rest) == "state-numbering" && Trim(rest) != "golly") {
      has_other_numbering_ = true;
      return absl::OkStatus();
    }
    if (tag.starts_with("#r")) {
      names_rule_ = true;
      if (const auto rule = RuleInTag(context_, line.text)) return context_.SetRule(*rule);
      // To Golly a tag is two characters, so this is the name of a rule whose file is missing.
      if (rest.empty() && line.text[1] == 'R') return context_.SetRule(line.text.substr(2));
    }
    if (tag == "#g" || (tag.starts_with("#g") && IsDigit(tag[2]))) {
      return context_.SetGeneration(line.text.substr(2));
    }
    if (tag == "#frames") {
      has_timeline_ = true;
      context_.MarkPartial();
    } else if (tag != "#frame") {
      context_.AddHashComment();
    }
    return absl::OkStatus();
  }

  absl::Status ReadBlock(std::string_view text) {
    uint64_t cells = 0;
    int x = 0;
    int y = 0;
    for (const char symbol : text) {
      if (y == 8 || (x == 8 && symbol != '$') ||
          (symbol != '$' && symbol != '.' && symbol != '*')) {
        return absl::InvalidArgumentError(
            Quoted(text) + " is not a node, nor a leaf of at most 8 rows of 8 in '.', '*' and '$'");
      }
      cells |= uint64_t{symbol == '*'} << (y * 8 + x % 8);
      y += int{symbol == '$'};
      x = symbol == '$' ? 0 : x + 1;
    }
    if (x != 0) {
      return absl::InvalidArgumentError("truncated: the leaf " + Quoted(text) +
                                        " does not end in '$'");
    }
    last_level_ = kBlockLevel;
    for (size_t plane = 0; plane < planes_; ++plane)
      Keep(plane, Entry::OfCells(plane == 0 ? cells : 0));
    return absl::OkStatus();
  }

  static absl::StatusOr<std::array<uint64_t, 5>> ReadNumbers(std::string_view text) {
    std::array<uint64_t, 5> numbers{};
    std::string_view rest = text;
    bool well_formed = true;
    for (uint64_t& number : numbers) {
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
      if (error == std::errc::result_out_of_range) number = UINT64_MAX;
      well_formed = well_formed && end != rest.data();
      rest = TrimStart(rest.substr(end - rest.data()));
    }
    if (well_formed && rest.empty()) return numbers;
    return absl::InvalidArgumentError(Quoted(text) + " is not a node: expected five numbers");
  }

  absl::Status ReadNode(std::string_view text) {
    ASSIGN_OR_RETURN(const auto numbers, ReadNumbers(text));
    if (numbers[0] < 1 || numbers[0] > kMaxMacrocellLevel) {
      return absl::OutOfRangeError("a node's level must be from 1 to the limit of " +
                                   WithCommas(kMaxMacrocellLevel));
    }
    const int level = last_level_ = static_cast<int>(numbers[0]);
    const std::span<const uint64_t, 4> children = std::span(numbers).last<4>();
    if (level == 1) return ReadStates(children);
    Entry by_number;
    for (size_t i = 0; i < 4; ++i) {
      const uint64_t number = children[i];
      if (number > lines_) {
        return absl::InvalidArgumentError(absl::StrCat("node ", number, " is not defined yet"));
      }
      by_number.words[i] = static_cast<uint32_t>(number);
      is_used_[number] = true;
      // This is one test, which the processor can predict, and line 0 passes it.
      if (const int below = levels_.Get(number); below * (below + 1 - level) != 0) {
        return absl::InvalidArgumentError(
            absl::StrCat("a node of level ", level, " has a child of level ", below));
      }
    }
    for (size_t plane = 0; plane < planes_; ++plane) {
      Keep(plane,
           level <= kBlockLevel ? CombineCells(PartsOf(by_number, plane), level) : by_number);
      if (level >= kLeafLevel) unmade_.push_back({lines_ + 1, plane, level, by_number});
    }
    return absl::OkStatus();
  }

  absl::Status ReadStates(std::span<const uint64_t, 4> states) {
    std::array<unsigned, 4> bits{};
    for (size_t i = 0; i < 4; ++i) {
      if (has_other_numbering_ && states[i] > 1) {
        return absl::InvalidArgumentError(
            "its states are numbered as in lifelib, not as in Golly; save it from there as RLE");
      }
      RETURN_IF_ERROR(context_.CheckState(states[i]));
      bits[i] = PlaneBitsOf(static_cast<int>(states[i]));
      if (bits[i] >> planes_ != 0) {
        return absl::InvalidArgumentError("the rule must be named before the first node");
      }
    }
    for (size_t plane = 0; plane < planes_; ++plane) {
      Parts parts;
      for (size_t i = 0; i < 4; ++i) parts[i].words[0] = bits[i] >> plane & 1;
      Keep(plane, CombineCells(parts, 1));
    }
    return absl::OkStatus();
  }

  // Up to the level of a block.
  static Entry CombineCells(const Parts& parts, int level) {
    const int half = 1 << (level - 1);
    return Entry::OfCells(parts[kNw].cells() | parts[kNe].cells() << half |
                          parts[kSw].cells() << 8 * half | parts[kSe].cells() << 9 * half);
  }

  // `quarters` are of the level between a block and a leaf.
  Leaf LeafOf(const Parts& quarters, size_t plane) {
    Leaf leaf;
    for (size_t band = 0; band < 4; ++band) {
      std::array<uint64_t, 4> blocks{};
      for (size_t x = 0; x < 4; ++x) {
        blocks[x] =
            EntryOf(quarters[band / 2 * 2 + x / 2].words[band % 2 * 2 + x % 2], plane).cells();
      }
      // Rows `y` and `y + 4` go together, in the two halves of a word.
      for (size_t y = 0; y < 4; ++y) {
        uint64_t rows = 0;
        for (size_t x = 0; x < 4; ++x) rows |= (blocks[x] >> 8 * y & 0xFF'0000'00FF) << 8 * x;
        leaf.rows[8 * band + y] = static_cast<uint32_t>(rows);
        leaf.rows[8 * band + y + 4] = static_cast<uint32_t>(rows >> 32);
      }
    }
    return leaf;
  }

  // Gives an id to each unmade entry, a level at a time from the lowest.
  void MakeSquares() {
    for (std::span<Unmade> rest = unmade_; !rest.empty();) {
      const int level = std::ranges::min(rest, {}, &Unmade::level).level;
      const std::span<Unmade> higher = std::ranges::partition(
          rest, [&](int other) { return other == level; }, &Unmade::level);
      MakeLevel({rest.begin(), higher.begin()}, level);
      rest = higher;
    }
    unmade_.clear();
  }

  void MakeLevel(std::span<const Unmade> squares, int level) {
    ids_.resize(squares.size());
    parts_.clear();
    leaves_.clear();
    quads_.clear();
    for (const Unmade& square : squares) parts_.push_back(PartsOf(square.entry, square.plane));
    for (size_t i = 0; i < squares.size(); ++i) {
      const Parts& parts = parts_[i];
      if (level == kLeafLevel) {
        leaves_.push_back(LeafOf(parts, squares[i].plane));
      } else {
        quads_.push_back({parts[kNw].id(), parts[kNe].id(), parts[kSw].id(), parts[kSe].id()});
      }
    }
    level == kLeafLevel ? builder_.MakeLeaves(leaves_, ids_) : builder_.JoinAll(quads_, ids_);
    for (size_t i = 0; i < squares.size(); ++i)
      entries_.Set(squares[i].line * planes_ + squares[i].plane, Entry::OfId(ids_[i]));
  }

  Tree RootTree(size_t plane) {
    if (lines_ == 0) return {};
    Entry corner = EntryOf(lines_, plane);
    if (last_level_ >= kLeastRootLevel) return {corner.id(), last_level_};
    // A small root goes in the corner of a leaf, which is then moved to centre it.
    if (last_level_ <= kBlockLevel) corner = {{static_cast<uint32_t>(lines_)}};
    Quad children{};
    children[kSe] =
        last_level_ < kLeafLevel ? builder_.MakeLeaf(LeafOf({corner}, plane)) : corner.id();
    const int half = 1 << (last_level_ - 1);
    return Shifted(builder_, {builder_.Join(children), kLeastRootLevel}, {-half, -half});
  }

  ReadContext& context_;
  TreeBuilder builder_;
  SpillingArray<Entry> entries_;
  // The level of each line. Kept apart from the entries, these fit in the processor's cache.
  SpillingArray<uint16_t> levels_;
  std::vector<Unmade> unmade_;
  // Scratch for MakeLevel.
  std::vector<Parts> parts_;
  std::vector<Leaf> leaves_;
  std::vector<Quad> quads_;
  std::vector<NodeId> ids_;
  size_t planes_ = 1;
  size_t lines_ = 0;
  int last_level_ = 0;
  int highest_earlier_level_ = 0;
  bool past_signature_ = false;
  bool count_may_follow_ = false;
  std::string count_line_;
  std::vector<bool> is_used_ = {false};  // Whether each line is a child of another.
  bool names_rule_ = false;
  bool has_other_numbering_ = false;
  bool has_timeline_ = false;
};

}  // namespace

absl::StatusOr<Snapshot> ReadMacrocell(ReadContext& context) {
  return MacrocellReader(context).Read();
}

}  // namespace lifescope

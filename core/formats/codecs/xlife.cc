#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/codecs.h"
#include "formats/codecs/life_tags.h"
#include "formats/codecs/picture_rows.h"

namespace lifescope {
namespace {

// The file is a series of sections, each a picture or a list of cells.
class XlifeReader {
 public:
  explicit XlifeReader(ReadContext& context) : context_(context), whole_(context) {}

  absl::StatusOr<Snapshot> Read() {
    while (context_.NextLine()) {
      const Line& line = context_.line();
      if (line.opener == '!') {
        context_.AddLabelledComment(line.text.substr(line.continued ? 0 : 1));
      } else if (line.opener == '#') {
        RETURN_IF_ERROR(line.continued ? ReadLifeTag(context_) : ReadTag(line));
      } else if (!line.text.empty()) {
        RETURN_IF_ERROR(ReadRow(line));
      }
    }
    if (block_) {
      return absl::InvalidArgumentError("truncated: the block " + Quoted(block_name_) +
                                        " has no #E");
    }
    ASSIGN_OR_RETURN(XlifeBlock whole, whole_.Finish());
    return AssembleBlocks(context_, std::move(whole), std::move(blocks_));
  }

 private:
  static constexpr int kMostBlocksAndInclusions = 20'000;
  static constexpr size_t kLongestTag = 200;

  enum class Section { kUndecided, kPicture, kList };

  struct OpenBlock {
    explicit OpenBlock(ReadContext& context) : plotter(context.store(), context.interrupt()) {}
    absl::StatusOr<XlifeBlock> Finish() {
      ASSIGN_OR_RETURN(Snapshot cells, plotter.Finish());
      return XlifeBlock{std::move(cells), std::move(inclusions)};
    }

    RunPlotter plotter;
    std::vector<Inclusion> inclusions;
  };

  OpenBlock& Present() { return block_ ? *block_ : whole_; }

  absl::Status StartSection(Section section, std::string_view position) {
    ASSIGN_OR_RETURN(origin_, ParseCoordinates(position.empty() ? "0 0" : position));
    // Some programs put a list under "#P 0 0".
    section_ = section == Section::kPicture && origin_ == Point{} ? Section::kUndecided : section;
    Present().plotter.SetOrigin(origin_);
    y_ = -1;
    return absl::OkStatus();
  }

  absl::Status ReadTag(const Line& line) {
    if (OpensPicture(line.text)) return StartSection(Section::kPicture, line.text.substr(2));
    if (OpensCellList(line.text)) return StartSection(Section::kUndecided, line.text.substr(2));
    if (block_ && (line.text == "#E" || line.text.starts_with("#E "))) {
      ASSIGN_OR_RETURN(blocks_[block_name_], block_->Finish());
      block_.reset();
      return StartSection(Section::kUndecided, "");
    }
    const std::optional<std::string_view> name = BlockOpenedBy(line.text);
    std::optional<Inclusion> inclusion = Inclusion::Parse(line.text);
    if (!name && !inclusion) {
      if (!line.text.starts_with("#I :")) return ReadLifeTag(context_);
      return absl::InvalidArgumentError("#I takes a name and up to five numbers");
    }
    if (++blocks_and_inclusions_ > kMostBlocksAndInclusions || line.text.size() > kLongestTag) {
      return absl::OutOfRangeError(
          "past the limit of 20,000 #B and #I lines, of 200 characters each");
    }
    if (name) return OpenBlockNamed(*name);
    inclusion->line_number = line.number;
    Present().inclusions.push_back(*std::move(inclusion));
    return absl::OkStatus();
  }

  absl::Status OpenBlockNamed(std::string_view name) {
    if (block_)
      return absl::InvalidArgumentError("the block " + Quoted(block_name_) + " has no #E");
    if (blocks_.contains(name)) {
      return absl::InvalidArgumentError("there are two blocks called " + Quoted(name));
    }
    block_name_ = name;
    block_.emplace(context_);
    return StartSection(Section::kUndecided, "");
  }

  absl::Status ReadRow(const Line& line) {
    RunPlotter& plotter = Present().plotter;
    if (section_ == Section::kUndecided) {
      const bool drawn = std::string_view(".*Oo").find(line.opener) != std::string_view::npos;
      section_ = drawn ? Section::kPicture : Section::kList;
      if (IsColumnHeading(line.text)) return absl::OkStatus();
    }
    if (section_ == Section::kList) {
      if (line.unfinished) {
        return absl::OutOfRangeError("a line of coordinates is past the limit of 1 MiB");
      }
      RETURN_IF_ERROR(ForEachListedCell(
          line.text, [&](const Point& cell) { plotter.PlotCell(origin_ + cell); }));
      return plotter.status();
    }
    const Detection& detection = context_.detection();
    if (!line.continued) {
      const size_t margin = detection.has_dots ? line.indent : detection.shared_indent;
      x_ = static_cast<int64_t>(line.indent - std::min(line.indent, margin));
      ++y_;
    }
    return PlotPictureRow(context_, plotter, line.text, !detection.has_dots, x_, y_);
  }

  ReadContext& context_;
  OpenBlock whole_;
  std::optional<OpenBlock> block_;
  std::string block_name_;
  XlifeBlocks blocks_;
  int blocks_and_inclusions_ = 0;

  Section section_ = Section::kUndecided;
  Point origin_;
  int64_t x_ = 0;
  int64_t y_ = -1;
};

}  // namespace

absl::StatusOr<Snapshot> ReadXlife(ReadContext& context) { return XlifeReader(context).Read(); }

}  // namespace lifescope

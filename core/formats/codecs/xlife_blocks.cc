#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "formats/codecs/life_tags.h"
#include "tree/algebra.h"

namespace lifescope {
namespace {

// A block that includes itself gets this deep too.
constexpr int kDeepestInclusion = 100;

class BlockAssembler {
 public:
  BlockAssembler(ReadContext& context, XlifeBlocks blocks)
      : context_(context), blocks_(std::move(blocks)) {}

  // Adds the included cells to the block's own, so that each block is assembled only once.
  absl::Status Assemble(XlifeBlock& block, int depth) {
    for (const Inclusion& inclusion : block.inclusions) {
      context_.Blame(inclusion.line_number);
      ASSIGN_OR_RETURN(XlifeBlock* const part, Find(inclusion, depth));
      RETURN_IF_ERROR(Assemble(*part, depth + 1));
      RETURN_IF_ERROR(context_.interrupt().Check());
      TreeBuilder builder(context_.store(), context_.interrupt());
      const Tree turned = Turned(builder, Adopted(builder, part->cells), *inclusion.symmetry);
      const Tree all = Combined(builder, Adopted(builder, block.cells),
                                Shifted(builder, turned, inclusion.offset), SetOperation::kUnion);
      ASSIGN_OR_RETURN(block.cells, builder.Finish(all, Rule(), 0));
    }
    block.inclusions.clear();
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<XlifeBlock*> Find(const Inclusion& inclusion, int depth) {
    const std::string includes = "#I includes " + Quoted(inclusion.name);
    if (!inclusion.name.starts_with(':')) {
      return absl::InvalidArgumentError(
          includes + ", which is in another file; only blocks of the same file can be included");
    }
    if (inclusion.delayed) {
      return absl::InvalidArgumentError(includes + " after a delay, which is not supported");
    }
    if (!inclusion.symmetry) {
      return absl::InvalidArgumentError(
          includes + " with both a flip and a quarter turn, whose order is ambiguous");
    }
    if (depth == kDeepestInclusion) {
      return absl::InvalidArgumentError(includes + " in itself, or past the limit of 100 deep");
    }
    const auto found = blocks_.find(inclusion.name.substr(1));
    if (found == blocks_.end()) {
      return absl::InvalidArgumentError(includes + ", but no #B line has that name");
    }
    return &found->second;
  }

  ReadContext& context_;
  XlifeBlocks blocks_;
};

}  // namespace

absl::StatusOr<Snapshot> AssembleBlocks(ReadContext& context, XlifeBlock whole,
                                        XlifeBlocks blocks) {
  if (!blocks.empty()) {
    if (whole.cells.IsEmpty() && whole.inclusions.empty()) {
      return absl::InvalidArgumentError(
          "the file has only blocks between #B and #E, and no #I line that includes one");
    }
    context.MarkPartial();
  }
  RETURN_IF_ERROR(BlockAssembler(context, std::move(blocks)).Assemble(whole, 0));
  return whole.cells;
}

}  // namespace lifescope

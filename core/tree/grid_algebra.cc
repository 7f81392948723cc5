#include <algorithm>

#include "base/geometry.h"
#include "rules/seams.h"
#include "tree/state_algebra.h"

namespace lifescope {
namespace {

Rect RectOf(const Box& box) { return {box.left, box.top, box.width(), box.height()}; }

Tree Overlaid(TreeBuilder& builder, Tree a, Tree b) {
  return Combined(builder, a, b, SetOperation::kUnion);
}

Tree PartIn(TreeBuilder& builder, Tree tree, const Rect& rect) {
  return builder.Trimmed(
      Combined(builder, tree, Solid(builder, rect), SetOperation::kIntersection));
}

// `tree`, with at least `copies` copies on each side of it that are `step` apart. Their number
// triples in each round.
Tree Repeated(TreeBuilder& builder, Tree tree, Point step, const BigInt& copies) {
  for (BigInt made = 0; made < copies && builder.ok(); made = made * 3 + 1) {
    tree = Overlaid(builder, tree,
                    Overlaid(builder, Shifted(builder, tree, step), Shifted(builder, tree, -step)));
    step = {step.x * 3, step.y * 3};
  }
  return tree;
}

Tree SurroundedOnTorus(TreeBuilder& builder, Tree tree, const Grid& grid, const BigInt& margin) {
  const Point corner = TreeCorner(tree.level);
  const BigInt side = BigInt(1) << tree.level;
  Rect wanted{corner.x, corner.y, side, side};
  Point copies;
  if (grid.width != 0) {
    copies.x = (margin + grid.width - 1) / grid.width;
    wanted.x = grid.left() - margin;
    wanted.width = grid.width + margin * 2;
  }
  if (grid.height != 0) {
    copies.y = (margin + grid.height - 1) / grid.height;
    wanted.y = grid.top() - margin;
    wanted.height = grid.height + margin * 2;
  }
  // A shift slides each row or column of copies along, so those must be longer.
  if (grid.width_shift != 0) copies.x += copies.y;
  if (grid.height_shift != 0) copies.y += copies.x;
  tree = Repeated(builder, tree, {grid.width, -grid.height_shift}, copies.x);
  tree = Repeated(builder, tree, {-grid.width_shift, grid.height}, copies.y);
  return PartIn(builder, tree, wanted);
}

Tree SurroundedBySeams(TreeBuilder& builder, Tree tree, const std::vector<Seam>& seams) {
  Tree whole = tree;
  for (const Seam& seam : seams) {
    const Tree part = PartIn(builder, tree, RectOf(seam.inside));
    if (part.empty()) continue;
    const Point cell{seam.inside.left, seam.inside.top};
    const Box image = seam.Outward(
        {seam.inside.left, seam.inside.top, seam.inside.left + 1, seam.inside.top + 1});
    const Point offset = Point{image.left, image.top} - Apply(seam.symmetry, cell);
    whole =
        Overlaid(builder, whole, Shifted(builder, Turned(builder, part, seam.symmetry), offset));
  }
  return whole;
}

}  // namespace

PlaneTrees Surrounded(TreeBuilder& builder, const PlaneTrees& planes, const Grid& grid,
                      const BigInt& margin) {
  if (grid.kind == Grid::Kind::kTorus) {
    return EachPlane(planes,
                     [&](Tree plane) { return SurroundedOnTorus(builder, plane, grid, margin); });
  }
  const std::vector<Seam> seams = SeamsOf(grid, 1);
  return EachPlane(planes, [&](Tree plane) { return SurroundedBySeams(builder, plane, seams); });
}

}  // namespace lifescope

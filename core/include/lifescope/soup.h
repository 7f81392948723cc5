#pragma once

// Random starting patterns. They are Catagolue's: the same seed, number and symmetry give the cells
// that apgsearch does. Later releases may add members at the end of each struct.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "lifescope/geometry.h"
#include "lifescope/rule.h"
#include "lifescope/snapshot.h"
#include "lifescope/universe.h"

namespace lifescope {

struct SoupSymmetry {
  // Each has the name that Catagolue gives it. "C1", which is no symmetry at all, is first.
  static std::span<const SoupSymmetry> All();
  // Case does not matter. InvalidArgument lists the names.
  static absl::StatusOr<SoupSymmetry> Named(std::string_view name);

  // InvalidArgument if the copies of a soup would not evolve alike on that lattice.
  absl::Status CheckSuits(const Lattice& lattice) const;
  // Whether the soup is the same after that turn or flip about its centre.
  bool Has(Symmetry symmetry) const { return (members >> static_cast<int>(symmetry) & 1) != 0; }

  std::string_view name;
  unsigned members;
  // Whether the centre is in the middle of a column, and of a row, or else between two.
  bool centre_is_in_column;
  bool centre_is_in_row;
  // Of the 256 random cells. A strip is wider, and has no symmetry.
  int width = 16;
};

// A family of soups. Each is 256 random cells, copied as the symmetry says. On a bounded grid it is
// in the middle, and InvalidArgument if it does not fit.
struct SoupRecipe {
  std::string seed = {};
  std::string symmetry = "C1";
  Rule rule = {};
};

absl::StatusOr<Snapshot> MakeSoup(Universe& universe, const SoupRecipe& recipe, uint64_t number);

// One that nobody has searched before, in the form that apgsearch gives them.
std::string NewSoupSeed();

// As in "C1/k_abcdefghijkm123/b3s23", which is how a Catagolue address ends. It opens as a pattern.
std::string SoupAddress(const SoupRecipe& recipe, uint64_t number);

}  // namespace lifescope

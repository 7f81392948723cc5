#pragma once

// Random starting patterns, and a tally of what many of them settle into. docs/soups.md says how
// far each is run. Later releases may add members at the end of each struct.

#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lifescope/analysis.h"
#include "lifescope/geometry.h"
#include "lifescope/rule.h"
#include "lifescope/snapshot.h"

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
};

// A family of soups. Each is a square of 16 by 16 cells, half full, copied about a centre at its
// top-left corner. On a bounded grid it is in the middle, and InvalidArgument if it does not fit.
// The same seed, symmetry and number give the same cells in every release.
struct SoupRecipe {
  std::string seed = {};
  std::string symmetry = "C1";
  Rule rule = {};
};

absl::StatusOr<Snapshot> MakeSoup(Universe& universe, const SoupRecipe& recipe, uint64_t number);

struct SoupTally {
  struct Entry : ObjectKind {
    Snapshot example;  // In any place and phase.
    uint64_t count = 0;
    uint64_t first_soup = 0;  // The lowest number of a soup that made one.
  };

  // It is of so many soups in a row, the undecided ones too.
  uint64_t soups = 0;
  uint64_t first_soup = 0;
  // Those that explode, grow or do not settle in time. Nothing of theirs is in the entries.
  uint64_t undecided = 0;
  std::vector<uint64_t> first_undecided;  // The numbers of up to 16.
  std::vector<Entry> entries;             // Rarest first.
  // Whether it ended before the last soup: by request, or else by this failure, such as for memory.
  bool interrupted = false;
  absl::Status failure;
};

struct SoupSearchOptions {
  uint64_t soups = 1000;  // In all, with those of `so_far`.
  // 0 means the cores available. The result does not depend on it.
  int threads = 0;
  // This ends the search with the tally so far, and is no failure.
  std::stop_token stop = {};
  // Called a few times a second, on the calling thread.
  std::function<void(const SoupTally&)> progress = {};
  // A tally of the same recipe, to go on from. An empty one may give a first soup other than 0.
  SoupTally so_far = {};
};

// Takes the census of each soup, in memory that it borrows from `universe`.
absl::StatusOr<SoupTally> SearchSoups(Universe& universe, const SoupRecipe& recipe,
                                      const SoupSearchOptions& options);

// The tally of both, which must be of one recipe. InvalidArgument unless `later` starts just where
// `earlier` ends.
absl::StatusOr<SoupTally> MergeTallies(const SoupTally& earlier, const SoupTally& later);

}  // namespace lifescope

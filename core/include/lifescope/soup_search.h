#pragma once

// A tally of what many soups become. docs/soups.md says how far each is run, and describes the
// files. Later releases may add members at the end of each struct.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "lifescope/analysis.h"
#include "lifescope/soup.h"

namespace lifescope {

struct SoupId {
  friend auto operator<=>(const SoupId&, const SoupId&) = default;

  std::string seed;
  uint64_t number = 0;
};

struct SoupTally {
  static constexpr size_t kMostSamples = 10;

  // All but the first three have Catagolue's code as their key and apgcode, and no motion.
  enum class Category {
    kStillLife,
    kOscillator,
    kSpaceship,
    kLinearGrowth,     // "yl": the figure is the period of its population.
    kIrregularGrowth,  // "zz_"
    kMethuselah,       // The figure of these two is a round number of generations that it lasts,
    kDiehard,
    kMegasized,  // and of this the cells that it leaves.
  };

  struct Entry : ObjectKind {
    bool is_object() const { return category <= Category::kSpaceship; }

    Snapshot example;  // An object in any place and phase, or else the first of the soups.
    uint64_t count = 0;
    uint64_t first_soup = 0;           // The number of the first sample.
    std::vector<SoupId> samples = {};  // The lowest soups that made one.
    Category category = Category::kStillLife;
    uint64_t figure = 0;
  };

  // Soups in a row.
  struct Batch {
    friend bool operator==(const Batch&, const Batch&) = default;

    std::string seed;
    uint64_t first = 0;
    uint64_t soups = 0;
    // Every one that passed a limit. Nothing of theirs is in the entries.
    std::vector<uint64_t> undecided = {};
  };

  SoupRecipe RecipeOf(const std::string& seed) const { return {seed, symmetry, rule}; }

  // These three sum up the batches. The list has up to 16 numbers.
  uint64_t soups = 0;
  uint64_t undecided = 0;
  std::vector<uint64_t> first_undecided;
  std::vector<Entry> entries;  // Rarest first.
  // Whether it ended before the last soup: by request, or else by this failure, such as for memory.
  bool interrupted = false;
  absl::Status failure;

  Rule rule;
  std::string symmetry = "C1";
  std::vector<Batch> batches;  // In order of seed and number. None runs on into another.
};

struct SoupSearchOptions {
  uint64_t soups = 1000;
  // 0 means the cores available. The result does not depend on it.
  int threads = 0;
  // This ends the search with the tally so far, and is no failure.
  std::stop_token stop = {};
  // Called a few times a second, on the calling thread.
  std::function<void(const SoupTally&)> progress = {};
  uint64_t first = 0;
  // A tally to add to. If it has the first of the soups, the search goes on after those that it
  // has. It is refused as MergeTallies would refuse it.
  SoupTally so_far = {};
};

// Takes the census of each soup, in memory that it borrows from `universe`.
absl::StatusOr<SoupTally> SearchSoups(Universe& universe, const SoupRecipe& recipe,
                                      const SoupSearchOptions& options);

// InvalidArgument if they differ in rule or symmetry, or have a soup in common.
absl::StatusOr<SoupTally> MergeTallies(const SoupTally& a, const SoupTally& b);

// A tally as JSON. Equal tallies give equal text. InvalidArgument if a seed is not UTF-8.
absl::StatusOr<std::string> FormatTally(const SoupTally& tally);
// InvalidArgument if the text is damaged, or is from a later release.
absl::StatusOr<SoupTally> ParseTally(Universe& universe, std::string_view text,
                                     const std::stop_token& stop = {});
// After any failure an older file of that name is untouched. Messages name the file.
absl::Status WriteTallyFile(const std::filesystem::path& path, const SoupTally& tally);
// WriteTallyFile, but AlreadyExists if the file is a tally with soups that this one lacks. Another
// program may have been adding to it.
absl::Status UpdateTallyFile(const std::filesystem::path& path, const SoupTally& tally);
absl::StatusOr<SoupTally> ReadTallyFile(Universe& universe, const std::filesystem::path& path,
                                        const std::stop_token& stop = {});

// A tally as apgsearch logs a haul. InvalidArgument unless it has just one seed, which is a single
// word, and a rule of two states on the unbounded plane.
absl::StatusOr<std::string> FormatHaul(const SoupTally& tally);

}  // namespace lifescope

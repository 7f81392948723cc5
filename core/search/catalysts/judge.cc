// What a pattern does among its catalysts, by the main engine.

#include <numeric>

#include "base/numbers.h"
#include "base/status.h"
#include "search/catalysts/placer.h"
#include "search/questions/inquiry.h"

namespace lifescope {
namespace {

constexpr int64_t kLongestRecovery = 2000;

class Judge {
 public:
  Judge(Inquiry& inquiry, const Snapshot& pattern, Solution draft)
      : inquiry_(inquiry), ops_(inquiry.ops()), pattern_(pattern), solution_(std::move(draft)) {}

  absl::StatusOr<std::optional<Solution>> Verdict() {
    ASSIGN_OR_RETURN(parts_, ops_.Difference(solution_.pattern, pattern_));
    zones_ = parts_;
    for (const auto& [x, y] : Lattice().Neighbours()) {
      ASSIGN_OR_RETURN(const Snapshot beside, ops_.Shift(parts_, {x, y}));
      ASSIGN_OR_RETURN(zones_, ops_.Union(zones_, beside));
    }
    const bool goes_on = solution_.effect.kind == Effect::Kind::kGoesOn;
    solution_.effect = {.kind = Effect::Kind::kGoesOn,
                        .whole_at = goes_on ? solution_.generation : 0};
    ASSIGN_OR_RETURN(const bool works,
                     goes_on ? FindRecovery(solution_.generation, 1) : FindEffect());
    if (!works) return std::nullopt;
    ASSIGN_OR_RETURN(const Snapshot alone, ops_.Advance(pattern_, solution_.generation));
    ASSIGN_OR_RETURN(const Snapshot apart, ops_.Union(alone, parts_));
    // An oscillator may be all whole just where it starts.
    if (recovered_.HasSameCells(apart) && solution_.effect.kind != Effect::Kind::kOscillates)
      return std::nullopt;
    return solution_;
  }

 private:
  // Looks for one of those generations at which every part is whole.
  absl::StatusOr<bool> FindRecovery(int64_t first, int64_t generations) {
    ASSIGN_OR_RETURN(recovered_, ops_.Advance(solution_.pattern, first));
    for (solution_.generation = first; solution_.generation < first + generations;
         ++solution_.generation) {
      ASSIGN_OR_RETURN(const Snapshot in_zones, ops_.Intersection(recovered_, zones_));
      if (in_zones.HasSameCells(parts_)) return true;
      ASSIGN_OR_RETURN(recovered_, ops_.Advance(recovered_, 1));
    }
    return false;
  }

  absl::StatusOr<Census> CensusOf(const Snapshot& cells) const {
    return CountObjects(inquiry_.universe(), cells,
                        {.stop = inquiry_.options().stop, .effort = Effort::OfSeconds(0.2)});
  }

  absl::StatusOr<bool> FindEffect() {
    ASSIGN_OR_RETURN(const Census census, CensusOf(solution_.pattern));
    Effect& effect = solution_.effect;
    if (!census.sources.empty()) {
      effect = {Effect::Kind::kGrows, Narrow(census.sources.front().motion.period)};
      for (const Source::Emission& emission : census.sources.front().emits)
        effect.ships[emission] = emission.count;
      return FindRecovery(census.generations_searched, std::min(effect.period, kLongestRecovery));
    }
    if (!census.settles_at) return false;
    int64_t period = 1;
    for (const Census::Entry& entry : census.entries) {
      if (entry.motion.displacement != Point()) {
        effect.ships[entry] = entry.count;
      } else {
        period = std::min(std::lcm(period, Narrow(entry.motion.period)), kLongestRecovery);
      }
    }
    ASSIGN_OR_RETURN(const bool recovers, FindRecovery(Narrow(*census.settles_at), period));
    if (!recovers) return false;
    ASSIGN_OR_RETURN(const Snapshot ash, ops_.Difference(recovered_, parts_));
    ASSIGN_OR_RETURN(const bool needs_parts, NeedsParts(ash, period));
    if (!needs_parts) return CountAsh(ash);
    if (period > 2) {
      effect.kind = Effect::Kind::kOscillates;
      effect.period = period;
    } else {
      // It is only ash that leans on a part.
      effect.kind = effect.ships.empty() ? Effect::Kind::kLeaves : Effect::Kind::kEmits;
      effect.leaves_debris = true;
    }
    return true;
  }

  absl::StatusOr<bool> NeedsParts(const Snapshot& ash, int64_t period) const {
    ASSIGN_OR_RETURN(const Snapshot alone, ops_.Advance(ash, period));
    ASSIGN_OR_RETURN(const Snapshot apart, ops_.Union(alone, parts_));
    ASSIGN_OR_RETURN(const Snapshot together, ops_.Advance(recovered_, period));
    return !apart.HasSameCells(together);
  }

  absl::StatusOr<bool> CountAsh(const Snapshot& ash) {
    ASSIGN_OR_RETURN(const Census census, CensusOf(ash));
    Effect& effect = solution_.effect;
    uint64_t objects = 0;
    BigInt cells;
    for (const Census::Entry& entry : census.entries) {
      if (entry.motion.displacement != Point()) continue;
      effect.ash[entry] = entry.count;
      objects += entry.count;
      cells += entry.least_population * entry.count;
    }
    effect.kind = !effect.ships.empty() ? Effect::Kind::kEmits
                  : objects == 0        ? Effect::Kind::kDies
                                        : Effect::Kind::kLeaves;
    effect.leaves_debris = objects > kMostObjectsOfAsh || cells > kMostCellsOfAsh;
    if (effect.leaves_debris) effect.ash.clear();
    return true;
  }

  Inquiry& inquiry_;
  const Operations& ops_;
  const Snapshot& pattern_;
  Solution solution_;
  Snapshot parts_;
  Snapshot zones_;
  Snapshot recovered_;  // At the solution's generation.
};

}  // namespace

absl::StatusOr<std::optional<Solution>> Verified(Inquiry& inquiry, const CatalystSearch& search,
                                                 Solution draft) {
  return Judge(inquiry, search.pattern, std::move(draft)).Verdict();
}

}  // namespace lifescope

#include "lifescope/pattern_builder.h"

#include <algorithm>

#include "base/status.h"
#include "tree/access.h"
#include "tree/run_plotter.h"

namespace lifescope {

static_assert(PatternBuilder::kReach <= RunPlotter::kReach);

PatternBuilder::PatternBuilder(Universe& universe, const Point& origin,
                               const std::stop_token& stop) {
  status_ = CatchingBadAlloc([&] {
    plotter_ = std::make_unique<RunPlotter>(UniverseAccess::StoreOf(universe), stop);
    plotter_->SetOrigin(origin);
    return plotter_->status();
  });
}

PatternBuilder::PatternBuilder(PatternBuilder&& other) noexcept = default;
PatternBuilder& PatternBuilder::operator=(PatternBuilder&& other) noexcept = default;
PatternBuilder::~PatternBuilder() = default;

bool PatternBuilder::Add(int64_t x, int64_t y, int64_t length) {
  if (!status_.ok()) return false;
  try {
    if (std::min(x, y) < -kReach || std::max({x, y, length}) > kReach || length < 0) {
      status_ = absl::OutOfRangeError("a run is more than 2^60 cells from the origin, or as long");
      return false;
    }
    plotter_->Plot(x, y, length);
    status_.Update(plotter_->status());
  } catch (const std::bad_alloc&) {
    status_ = OutOfMemory();
  }
  return status_.ok();
}

absl::StatusOr<Snapshot> PatternBuilder::Finish() {
  RETURN_IF_ERROR(status_);
  absl::StatusOr<Snapshot> pattern = CatchingBadAlloc([&] { return plotter_->Finish(); });
  status_ = pattern.status();
  return pattern;
}

}  // namespace lifescope

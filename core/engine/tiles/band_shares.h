#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "base/clock.h"

namespace lifescope {

// How much of the work each band gets, so that all take the same time. Cores differ, by design or
// because something else runs on one, and the slowest band sets the pace.
class BandShares {
 public:
  // Starts again from equal shares if the number of bands has changed.
  void Resize(size_t bands) {
    if (bands != shares_.size()) shares_.assign(bands, 1 / static_cast<double>(bands));
  }
  // `busy` is the time that each band has taken under the present shares. None may be zero.
  void Rebalance(std::span<const Seconds> busy) {
    const auto bands = static_cast<double>(shares_.size());
    const Seconds mean = std::reduce(busy.begin(), busy.end()) / bands;
    for (size_t band = 0; band < shares_.size(); ++band) {
      // Going only half way keeps one interruption from moving many tiles.
      const double factor = (1 + std::clamp(mean / busy[band], 0.7, 1.4)) / 2;
      shares_[band] = std::max(shares_[band] * factor, kLeastOfEqualShare / bands);
    }
    const double total = std::reduce(shares_.begin(), shares_.end());
    for (double& share : shares_) share /= total;
  }

  // They add up to 1.
  double operator[](size_t band) const { return shares_[band]; }

 private:
  static constexpr double kLeastOfEqualShare = 0.25;

  std::vector<double> shares_;
};

}  // namespace lifescope

#include "documents/journey_report.h"

#include <array>
#include <utility>

#include "base/numbers.h"

namespace lifescope {

void JourneyReport::Note(const Simulation& simulation) {
  // A jump that is soon over shows nothing on the way.
  constexpr Seconds kBetweenPictures{0.2};
  const BigInt& reached = simulation.generation();
  if (!from_) from_ = last_shown_ = reached;
  job_.report(Ratio(reached - *from_, goal_ - *from_));
  if (since_shown_.Elapsed() < kBetweenPictures || reached <= last_shown_ || reached == goal_)
    return;
  const BigInt gone = reached - std::exchange(last_shown_, reached);
  job_.show(simulation.last_captured(),
            RateAndTimeLeft(gone, std::exchange(since_shown_, {}).Elapsed(), goal_ - reached));
}

std::string RateAndTimeLeft(const BigInt& generations, Seconds time,
                            const BigInt& generations_left) {
  const BigInt milliseconds = BigInt::FromDouble(time.count() * 1000) + 1;
  const std::string rate =
      ShortForm(generations * 1000 / milliseconds, 7) + " generations a second, ";
  BigInt left = generations_left * milliseconds / (generations * 1000) + 1;
  for (const auto& [unit, in_next] :
       std::array{std::pair(" s", 60), std::pair(" min", 60), std::pair(" h", 24)}) {
    if (left < 2 * in_next) return rate + "about " + left.ToString() + unit + " left";
    left /= in_next;
  }
  // Hashlife often gains speed without limit, so a longer estimate would mean nothing.
  return rate + "days left at this rate";
}

}  // namespace lifescope

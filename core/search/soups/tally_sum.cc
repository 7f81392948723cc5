#include "search/soups/tally_sum.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"

namespace lifescope {
namespace {

// A soup of `a` that `b` has too. Soup 23 of the seed "run1" is soup 3 of "run12".
std::optional<BigInt> SoupInCommon(const SoupTally::Batch& a, const SoupTally::Batch& b) {
  if (!b.seed.starts_with(a.seed)) return std::nullopt;
  const std::string digits = b.seed.substr(a.seed.size());
  if (digits.size() > 20 || digits.starts_with('0') || !std::ranges::all_of(digits, IsDigit))
    return std::nullopt;
  const BigInt prefix = ParseInteger(digits).value_or(0);
  // The numbers of `b` of each length in turn.
  for (BigInt low = 0, high = 10; low < BigInt(b.first) + b.soups; low = high, high *= 10) {
    const BigInt from = std::max<BigInt>(std::max<BigInt>(low, b.first) + prefix * high, a.first);
    const BigInt end = std::min<BigInt>(high, BigInt(b.first) + b.soups) + prefix * high;
    if (from < std::min(end, BigInt(a.first) + a.soups)) return from;
  }
  return std::nullopt;
}

absl::Status CheckApart(const SoupTally::Batch& a, const SoupTally::Batch& b) {
  const std::optional<BigInt> soup = SoupInCommon(a, b);
  if (!soup) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "the searches overlap: both have soup " + WithCommas(*soup) + " of seed " + Quoted(a.seed) +
      (a.seed == b.seed ? "" : ", which is also a soup of seed " + Quoted(b.seed)));
}

}  // namespace

absl::Status TallySum::CheckIsNew(const SoupTally::Batch& batch) const {
  for (const SoupTally::Batch& known : batches_) {
    RETURN_IF_ERROR(CheckApart(known, batch));
    RETURN_IF_ERROR(CheckApart(batch, known));
  }
  return absl::OkStatus();
}

absl::Status TallySum::Add(const SoupTally& more) {
  if (more.batches.empty()) return absl::OkStatus();
  if (more.rule != rule_)
    return absl::InvalidArgumentError("the rules differ: " + Quoted(rule_.ToString()) + " and " +
                                      Quoted(more.rule.ToString()));
  if (more.symmetry != symmetry_)
    return absl::InvalidArgumentError("the symmetries differ: " + symmetry_ + " and " +
                                      more.symmetry);
  for (const SoupTally::Batch& batch : more.batches) {
    RETURN_IF_ERROR(CheckIsNew(batch));
    AddBatch(batch);
  }
  for (const SoupTally::Entry& entry : more.entries) {
    SoupTally::Entry* const known = Find(entry.key);
    if (known == nullptr) {
      Insert(entry);
      continue;
    }
    if (entry.samples < known->samples)
      std::tie(known->example, known->motion) = std::tie(entry.example, entry.motion);
    known->count += entry.count;
    for (const SoupId& sample : entry.samples) AddSample(*known, sample.seed, sample.number);
  }
  return absl::OkStatus();
}

void TallySum::AddBatch(const SoupTally::Batch& batch) {
  const auto absorb = [&](auto earlier, const SoupTally::Batch& later) {
    if (earlier->seed != later.seed || earlier->first + earlier->soups != later.first) return false;
    earlier->undecided.insert(earlier->undecided.end(), later.undecided.begin(),
                              later.undecided.end());
    earlier->soups += later.soups;
    return true;
  };
  const auto start_of = [](const SoupTally::Batch& one) { return std::tie(one.seed, one.first); };
  auto place = std::ranges::upper_bound(batches_, start_of(batch), {}, start_of);
  place = place != batches_.begin() && absorb(place - 1, batch) ? place - 1
                                                                : batches_.insert(place, batch);
  if (place + 1 != batches_.end() && absorb(place, place[1])) batches_.erase(place + 1);
}

SoupTally::Entry* TallySum::Find(const std::string& key) {
  const auto known = entries_.find(key);
  return known == entries_.end() ? nullptr : &known->second;
}

SoupTally::Entry& TallySum::Insert(SoupTally::Entry entry) {
  const std::string key = entry.key;
  return entries_.emplace(key, std::move(entry)).first->second;
}

void TallySum::AddSample(SoupTally::Entry& entry, std::string_view seed, uint64_t number) {
  std::vector<SoupId>& samples = entry.samples;
  const auto key_of = [](const SoupId& id) {
    return std::pair(std::string_view(id.seed), id.number);
  };
  if (samples.size() == SoupTally::kMostSamples &&
      key_of(samples.back()) <= std::pair(seed, number))
    return;
  const auto place = std::ranges::lower_bound(samples, std::pair(seed, number), {}, key_of);
  if (place != samples.end() && key_of(*place) == std::pair(seed, number)) return;
  samples.insert(place, {std::string(seed), number});
  if (samples.size() > SoupTally::kMostSamples) samples.pop_back();
}

SoupTally TallySum::Result() const {
  constexpr size_t kMostFirstUndecided = 16;
  SoupTally tally{.rule = rule_, .symmetry = symmetry_, .batches = batches_};
  for (const SoupTally::Batch& batch : batches_) {
    tally.soups += batch.soups;
    tally.undecided += batch.undecided.size();
    const size_t more =
        std::min(batch.undecided.size(), kMostFirstUndecided - tally.first_undecided.size());
    std::copy_n(batch.undecided.begin(), more, std::back_inserter(tally.first_undecided));
  }
  std::vector<const SoupTally::Entry*> counted;
  for (const auto& [key, entry] : entries_) {
    if (entry.count > 0) counted.push_back(&entry);
  }
  std::ranges::stable_sort(counted, {}, [](const SoupTally::Entry* entry) {
    return std::tie(entry->count, entry->samples.front());
  });
  for (const SoupTally::Entry* entry : counted)
    tally.entries.emplace_back(*entry).first_soup = entry->samples.front().number;
  return tally;
}

absl::StatusOr<SoupTally> MergeTallies(const SoupTally& a, const SoupTally& b) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<SoupTally> {
    const SoupTally& first = a.batches.empty() ? b : a;
    TallySum sum(first.rule, first.symmetry);
    RETURN_IF_ERROR(sum.Add(a));
    RETURN_IF_ERROR(sum.Add(b));
    return sum.Result();
  });
}

}  // namespace lifescope

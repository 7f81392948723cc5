#include "analysis/work.h"

#include "analysis/subject.h"
#include "tree/access.h"
#include "tree/queries.h"

namespace lifescope {
namespace {

constexpr double kWorkOfAnyStep = 64;
constexpr double kBytesForWork = 16;

}  // namespace

double WorkOfPass(const Snapshot& pattern) {
  const auto bytes = static_cast<double>(pattern.MemoryBytes(SIZE_MAX));
  return kWorkOfAnyStep + bytes / kBytesForWork * pattern.rule().range();
}

double WorkOfGeneration(const Snapshot& pattern) {
  const double pass = WorkOfPass(pattern);
  if (!IsClassic(pattern.rule()) || pattern.IsEmpty()) return pass;
  const uint64_t tiles =
      CountSquares(*SnapshotAccess::StoreOf(pattern), SnapshotAccess::TreeOf(pattern), kSquareLevel,
                   static_cast<uint64_t>(pass));
  return std::min(pass, kWorkOfAnyStep + static_cast<double>(tiles) * 2);
}

}  // namespace lifescope

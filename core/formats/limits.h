#pragma once

#include <cstdint>

namespace lifescope {

// What a reader accepts. A writer refuses whatever could not be read back.
inline constexpr uint64_t kMaxTextBytes = uint64_t{1} << 30;
inline constexpr int kMaxCountDigits = 18;
inline constexpr int64_t kMaxRunCount = 999'999'999'999'999'999;
inline constexpr int64_t kMaxListedCells = 1'000'000'000;
inline constexpr int kMaxMacrocellLevel = 4096;
inline constexpr uint64_t kMaxMacrocellNodes = 50'000'000;
// Enough for that many nodes, since macrocell is the last resort for a large pattern.
inline constexpr uint64_t kMaxMacrocellBytes = uint64_t{4} << 30;
inline constexpr uint64_t kMaxCommentBytes = uint64_t{16} << 20;
inline constexpr uint64_t kMaxCommentLines = 1'000'000;
inline constexpr uint64_t kMaxZipBytes = uint64_t{1} << 30;
inline constexpr int64_t kMaxZipEntries = 20'000;
inline constexpr uint64_t kMaxZipListBytes = uint64_t{4} << 20;
inline constexpr uint64_t kMaxZippedRuleBytes = uint64_t{16} << 20;  // For all of them together.

}  // namespace lifescope

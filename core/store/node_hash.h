#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "store/node.h"

namespace lifescope {
namespace node_hash {

inline constexpr uint64_t kOdd1 = 0x9E3779B97F4A7C15;
inline constexpr uint64_t kOdd2 = 0xD1B54A32D192ED03;

inline uint64_t Finish(uint64_t mixed) { return (mixed ^ mixed >> 32) * kOdd1; }

}  // namespace node_hash

// The higher bits of each hash are the better mixed.
inline uint64_t HashOf(const Quad& quad) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(quad);
  return node_hash::Finish(halves[0] * node_hash::kOdd1 +
                           std::rotl(halves[1] * node_hash::kOdd2, 29));
}

inline uint64_t HashOf(const ByteBlock& block) { return HashOf(std::bit_cast<Quad>(block)); }
inline uint64_t HashOf(const Node& node) { return HashOf(node.children); }

inline uint64_t HashOf(const Leaf& leaf) {
  uint64_t sum = 0;
  uint64_t key = node_hash::kOdd2;
  for (size_t y = 0; y < leaf.rows.size(); y += 4) {
    std::array<uint64_t, 2> words{};
    std::memcpy(words.data(), &leaf.rows[y], sizeof(words));
    const auto product =
        static_cast<__uint128_t>(words[0] ^ key) * (words[1] ^ key * node_hash::kOdd1);
    sum += static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
    key *= node_hash::kOdd2;
  }
  return node_hash::Finish(sum);
}

}  // namespace lifescope

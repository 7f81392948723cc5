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

// Each bit of this depends on all the bits of both.
inline uint64_t FoldedProduct(uint64_t a, uint64_t b) {
  const auto product = static_cast<__uint128_t>(a) * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

}  // namespace node_hash

inline uint64_t HashOf(QuadHalves quad) {
  return node_hash::FoldedProduct(quad.north ^ node_hash::kOdd1, quad.south ^ node_hash::kOdd2);
}

inline uint64_t HashOf(const Quad& quad) { return HashOf(HalvesOf(quad)); }
inline uint64_t HashOf(const ByteBlock& block) { return HashOf(std::bit_cast<Quad>(block)); }
inline uint64_t HashOf(const Node& node) { return HashOf(node.children); }

inline uint64_t HashOf(const Leaf& leaf) {
  uint64_t sum = 0;
  uint64_t key = node_hash::kOdd2;
  for (size_t y = 0; y < leaf.rows.size(); y += 4) {
    std::array<uint64_t, 2> words{};
    std::memcpy(words.data(), &leaf.rows[y], sizeof(words));
    sum += node_hash::FoldedProduct(words[0] ^ key, words[1] ^ key * node_hash::kOdd1);
    key *= node_hash::kOdd2;
  }
  return node_hash::FoldedProduct(sum, node_hash::kOdd1);
}

}  // namespace lifescope

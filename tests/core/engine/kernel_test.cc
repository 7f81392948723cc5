#include "kernels/self_test.h"
#include "support/helpers.h"
#include "support/random_rules.h"

namespace lifescope::testing {
namespace {

TEST(KernelSelfTest, PassesEveryKernelOfThisProcessor) {
  EXPECT_EQ(KernelsOfThisProcessor().sound.size(), AvailableKernels().size());
  EXPECT_THAT(Universe::StartupWarnings(), ::testing::IsEmpty());
}

// Life's base case guesses which rows will change, so these squares are mostly still, with a few
// things that move, some of them at the speed of light.
TEST(Kernels, SkipNoRowThatChanges) {
  const std::array pieces = {"OO/OO",
                             "OOO",
                             ".O/..O/OOO",
                             "OOO/O/.O",
                             "O.O/...O/...O/O..O/.OOO",
                             ".OO/OO/.O",
                             "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOO"};
  for (int seed = 0; seed < SeedCount(600); ++seed) {
    Random random(seed);
    Model model;
    for (int count = random.Between(1, 5); count > 0; --count) {
      const int x = random.Between(-4, 60);
      model.cells.merge(Shifted(FromPicture(OneOf(random, pieces)), x, random.Between(-2, 62)));
    }
    std::array<Leaf, 4> leaves{};
    for (const auto [x, y] : model.cells) {
      if (std::min(x, y) < 0 || std::max(x, y) >= kSquareSide) continue;
      leaves[x / kLeafSide + y / kLeafSide * 2].rows[y % kLeafSide] |= 1U << x % kLeafSide;
    }
    model.Step(16);
    Leaf expected{};
    for (const auto [x, y] : Shifted(model.cells, -16, -16)) {
      if (std::min(x, y) >= 0 && std::max(x, y) < kLeafSide) expected.rows[y] |= 1U << x;
    }
    LeafQuad quad;
    std::ranges::transform(leaves, quad.begin(), [](const Leaf& leaf) { return &leaf; });
    const Circuit life;
    for (const Kernel& kernel : AvailableKernels()) {
      Leaf centre;
      kernel.evolve_leaves({&life, &life}, {&quad, 1}, 16, &centre);
      ASSERT_EQ(centre.rows, expected.rows) << "seed " << seed << ", " << kernel.name;
    }
  }
}

TEST(Kernels, ABatchOfAnySizeGivesEachSquareItsOwnResult) {
  const Circuit life;
  const Kernel portable = AvailableKernels().back();
  std::mt19937 random(1);
  for (size_t size = 1; size <= 2 * kSquaresAtOnce + 1; ++size) {
    std::vector<Leaf> leaves(4 * size);
    std::vector<LeafQuad> squares(size);
    for (size_t i = 0; i < leaves.size(); ++i) {
      for (uint32_t& row : leaves[i].rows) row = random() & (i % 3 == 0 ? UINT32_MAX : random());
      squares[i / 4][i % 4] = &leaves[i];
    }
    for (int generations = 1; generations <= 16; ++generations) {
      std::vector<Leaf> expected(size);
      for (size_t i = 0; i < size; ++i)
        portable.evolve_leaves({&life, &life}, {&squares[i], 1}, generations, &expected[i]);
      for (const Kernel& kernel : AvailableKernels()) {
        std::vector<Leaf> centres(size);
        kernel.evolve_leaves({&life, &life}, squares, generations, centres.data());
        ASSERT_TRUE(centres == expected) << kernel.name << ", " << size << " by " << generations;
      }
    }
  }
}

TEST(Kernels, EachKeepsEveryCellOfAStripAndKnowsWhatItCanReach) {
  for (const Kernel& kernel : AvailableKernels()) {
    for (int cell = 0; cell < kStripWidth * kStripHeight; ++cell) {
      const int x = cell % kStripWidth;
      const int y = cell / kStripWidth;
      unsigned expected = 0;
      for (const int far_x : {x - kRound, x, x + kRound}) {
        for (const int far_y : {y - kRound, y, y + kRound})
          expected |= 1U << ((far_x + kStripWidth) / kStripWidth * 3 +
                             (far_y + kStripHeight) / kStripHeight);
      }
      StripRows rows{};
      rows[y] = uint64_t{1} << x;
      std::array<StripWord, kWordsInStrip> strip{};
      ASSERT_EQ(kernel.write_strip(rows, strip.data()), expected) << kernel.name << " " << cell;
      ASSERT_EQ(kernel.read_strip(strip.data()), rows) << kernel.name << " " << cell;
    }
  }
}

Kernel Portable() { return AvailableKernels().back(); }

TEST(KernelSelfTest, LeavesOutAKernelThatGetsOneBitWrong) {
  std::array<Kernel, 5> broken;
  broken.fill(Portable());
  broken[0].evolve_leaves = [](const CircuitPair& circuits, std::span<const LeafQuad> squares,
                               int generations, Leaf* centres) {
    Portable().evolve_leaves(circuits, squares, generations, centres);
    centres->rows[31] ^= uint32_t{generations > 8 && circuits[0]->kind == Circuit::Kind::kGeneral};
  };
  broken[1].step_strips = [](const Circuit& circuit, std::span<const StripJob> jobs,
                             const StripWord* from, StripWord* to, StripReach* reaches) {
    StripJob mixed_up = jobs[0];
    mixed_up[1] = mixed_up[7];
    Portable().step_strips(circuit, {&mixed_up, 1}, from, to, reaches);
  };
  broken[2].step_strips = [](const Circuit& circuit, std::span<const StripJob> jobs,
                             const StripWord* from, StripWord* to, StripReach* reaches) {
    Portable().step_strips(circuit, jobs, from, to, reaches);
    if (reaches != nullptr) *reaches |= 4;
  };
  broken[3].count_strips = [](const StripWord* words, unsigned strips, uint16_t* counts) {
    Portable().count_strips(words, strips, counts);
    ++counts[7];
  };
  broken[4].evolve_square = [](const CircuitPair& circuits, SquareRows& rows, int generations) {
    Portable().evolve_square(circuits, rows, generations);
    rows[20] ^= 4;
  };
  for (Kernel& kernel : broken) {
    kernel.name = "avx512";
    const TestedKernels tested = TestKernels({kernel, Portable()});
    ASSERT_EQ(tested.sound.size(), 1U);
    EXPECT_EQ(tested.sound[0].name, "portable");
    EXPECT_THAT(tested.warnings, ::testing::ElementsAre(::testing::HasSubstr("avx512")));
  }
}

TEST(Kernels, AreNamedForTheirInstructions) {
  std::vector<std::string_view> names;
  for (const Kernel& kernel : KernelsOfThisProcessor().sound) names.push_back(kernel.name);
#ifdef __aarch64__
  EXPECT_THAT(names, ::testing::ElementsAre("neon", "portable"));
#else
  EXPECT_THAT(names, ::testing::IsSubsetOf({"avx512", "avx2", "ssse3", "portable"}));
#endif
  EXPECT_EQ(names.back(), "portable");
}

}  // namespace
}  // namespace lifescope::testing

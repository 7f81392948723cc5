#include "kernels/self_test.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <new>
#include <random>

#include "kernels/byte_rule.h"
#include "store/leaf_ops.h"

namespace lifescope {
namespace {

// One circuit of each kind. They need not be anyone's rule, so long as they use every input.
std::array<Circuit, 3> SampleCircuits() {
  std::array<Circuit, 3> circuits = {Circuit(), Circuit{.kind = Circuit::Kind::kCounting},
                                     Circuit{.kind = Circuit::Kind::kGeneral}};
  for (Circuit& circuit : circuits) {
    if (circuit.kind == Circuit::Kind::kLife) continue;
    // Each pair of gates is the parity of the inputs so far, and its opposite. So a wrong bit in
    // any input changes the output.
    const int inputs = circuit.kind == Circuit::Kind::kCounting ? 5 : 9;
    for (uint8_t input = 0; input < inputs; ++input) {
      const auto parity = static_cast<uint8_t>(2 * input);
      const auto opposite = static_cast<uint8_t>(parity + 1);
      circuit.gates.push_back({input, parity, opposite});
      circuit.gates.push_back({input, opposite, parity});
    }
    circuit.output = static_cast<uint8_t>(2 * inputs);
  }
  return circuits;
}

// One rule for each path through the byte kernel.
std::vector<ByteRule> SampleByteRules() {
  std::vector<ByteRule> rules;
  for (const std::string& text : std::vector<std::string>{
           "345/2/4", "MAPJWlaPAHistory", "R2,C3,S3-6,9,B4-5", "R1,C2,S3-6,B4-5,NL",
           "R3,C2,S30000-45000,B43000-60000,NW" + std::string(98, '7') + ",0f"}) {
    absl::StatusOr<Rule> rule =
        Rule::Parse(text, {.folders = std::vector<std::filesystem::path>()});
    // These can fail only for lack of memory.
    if (!rule.ok()) throw std::bad_alloc();
    rules.emplace_back(*std::move(rule));
  }
  return rules;
}

void AddByteResults(const ByteKernel& kernel, const ByteRule& rule,
                    std::vector<uint64_t>& results) {
  constexpr int kSide = kByteRun;
  constexpr int kMargin = 16;
  constexpr int kHeight = 3;
  constexpr ptrdiff_t kStride = ptrdiff_t{4} * kByteRun;
  std::minstd_rand random(1);
  std::vector<uint8_t> before(kStride * (2 * kMargin + kHeight));
  for (uint8_t& cell : before) cell = static_cast<uint8_t>(random() % 2);
  std::vector<uint8_t> after(kStride * kHeight);
  std::vector<uint32_t> scratch(rule.ScratchBytes(kSide) / sizeof(uint32_t));
  rule.Step(kernel,
            {ByteRows{before.data(), kStride}.From(kMargin, kMargin),
             {after.data(), kStride},
             kSide,
             kHeight,
             false,
             0},
            scratch.data());
  std::vector<uint8_t> square(size_t{kSide} * kSide);
  const Box changed =
      kernel.overwrite({after.data(), kStride}, {square.data(), kSide}, {1, 0, kSide - 1, kHeight});
  const CellSummary summary = kernel.summarise({square.data(), kSide}, {0, 0, kSide, kHeight});
  results.insert(results.end(), square.begin(), square.begin() + ptrdiff_t{kSide} * kHeight);
  for (const int64_t figure : {changed.left, changed.right, changed.bottom, summary.population}) {
    results.push_back(figure);
  }
}

void AddBatchResults(const Kernel& kernel, const Circuit& circuit, LeafQuad leaves,
                     std::vector<uint64_t>& results) {
  std::array<LeafQuad, kSquaresAtOnce> squares;
  for (LeafQuad& square : squares) {
    std::ranges::next_permutation(leaves);
    square = leaves;
  }
  std::array<Leaf, kSquaresAtOnce> centres;
  kernel.evolve_leaves({&circuit, &circuit}, squares, 3, centres.data());
  for (const Leaf& centre : centres)
    results.insert(results.end(), centre.rows.begin(), centre.rows.end());
}

void AddLeafResults(const Kernel& kernel, const Circuit& circuit, std::mt19937_64& random,
                    std::vector<uint64_t>& results) {
  // Life computes only the rows that change, so these soups have different heights.
  for (const int rows : {4, 12, kLeafSide}) {
    std::array<Leaf, 4> leaves{};
    LeafQuad quad;
    for (size_t i = 0; i < leaves.size(); ++i) {
      const int top = i < kSw ? kLeafSide - rows : 0;
      for (int y = top; y < top + rows; ++y) leaves[i].rows[y] = static_cast<uint32_t>(random());
      quad[i] = &leaves[i];
    }
    for (const int generations : {1, 16}) {
      Leaf centre;
      kernel.evolve_leaves({&circuit, &circuit}, {&quad, 1}, generations, &centre);
      results.insert(results.end(), centre.rows.begin(), centre.rows.end());
    }
    if (circuit.kind == Circuit::Kind::kLife && rows == kLeafSide)
      AddBatchResults(kernel, circuit, quad, results);
    LeafTrace trace;
    kernel.trace_leaves(circuit, quad, 2, trace);
    for (const Leaf& leaf : {trace.last, trace.ever_alive, trace.always_alive})
      results.insert(results.end(), leaf.rows.begin(), leaf.rows.end());
    SquareRows square = WideRows(quad);
    kernel.evolve_square({&circuit, &circuit}, square, 1);
    results.insert(results.end(), square.begin(), square.end());
  }
}

void AddStripResults(const Kernel& kernel, const Circuit& circuit, std::mt19937_64& random,
                     std::vector<uint64_t>& results) {
  std::array<StripWord, size_t{9} * kWordsInStrip> from{};
  std::array<StripWord, size_t{9} * kWordsInStrip> to{};
  StripJob job;
  StripRows rows;
  for (uint32_t strip = 0; strip < job.size(); ++strip) {
    job[strip] = strip * kWordsInStrip;
    std::ranges::generate(rows, std::ref(random));
    kernel.write_strip(rows, &from[job[strip]]);
  }
  StripWord* const result = &to[job[kMiddleOfNine]];
  kernel.step_strips(circuit, {&job, 1}, from.data(), to.data(), nullptr);
  rows = kernel.read_strip(result);
  results.insert(results.end(), rows.begin(), rows.end());
  // Stepping again over a result with one wrong cell tests the report of what changed.
  for (const auto& [x, y] : {std::pair{kRound - 1, kRound - 1},
                             {kRound, kRound},
                             {kStripWidth - kRound, kStripHeight - kRound}}) {
    StripRows wrong = rows;
    wrong[y] ^= uint64_t{1} << x;
    results.push_back(kernel.write_strip(wrong, result));
    StripReach reach = 0;
    kernel.step_strips(circuit, {&job, 1}, from.data(), to.data(), &reach);
    results.push_back(reach);
  }
  rows = kernel.read_strip(result);
  results.insert(results.end(), rows.begin(), rows.end());
  std::array<uint16_t, 9> counts{};
  kernel.count_strips(from.data(), 0b1'1011'0111, counts.data());
  results.insert(results.end(), counts.begin(), counts.end());
}

void AddPaneResults(const Kernel& kernel, const Circuit& circuit, std::mt19937_64& random,
                    std::vector<uint64_t>& results) {
  // Two panes, each of which has the other for some of its neighbours.
  constexpr std::array<uint32_t, 2> kPanes = {0, 1};
  constexpr std::array<PanesAround, 2> kAround = {
      {{1, 0, 1, 1, 0, 0, 0, 1, 1}, {0, 0, 1, 0, 1, 1, 1, 0, 0}}};
  for (const auto& [states, count] : {std::pair{2, 1}, {4, 3}}) {
    if (states > 2 && circuit.kind == Circuit::Kind::kLife) continue;
    std::array<PanePlane, 6> planes{};
    for (const int pane : {0, count}) {
      for (uint32_t& row : planes[pane].rows) row = random() & kPaneColumns;
    }
    std::array<PaneStep::Square, 9> scratch;
    std::array<PaneChange, 2> changes;
    kernel.step_panes({{{circuit, circuit}, states, count},
                       false,
                       kPaneMargin,
                       kPanes,
                       kAround.data(),
                       planes.data(),
                       scratch.data(),
                       changes.data()});
    for (const PanePlane& plane : planes)
      results.insert(results.end(), plane.rows.begin(), plane.rows.end());
    for (const PaneChange& change : changes)
      results.insert(results.end(), {change.reach, change.population});
  }
}

// Everything that the kernel computes from one fixed soup, in a form that is the same for all.
std::vector<uint64_t> SampleResults(const Kernel& kernel, const std::vector<ByteRule>& byte_rules) {
  std::mt19937_64 random(1);
  std::vector<uint64_t> results;
  for (const Circuit& circuit : SampleCircuits()) {
    AddLeafResults(kernel, circuit, random, results);
    AddStripResults(kernel, circuit, random, results);
    AddPaneResults(kernel, circuit, random, results);
  }
  for (const ByteRule& rule : byte_rules) AddByteResults(kernel.bytes, rule, results);
  return results;
}

}  // namespace

TestedKernels TestKernels(const std::vector<Kernel>& kernels) {
  const std::vector<ByteRule> byte_rules = SampleByteRules();
  const std::vector<uint64_t> expected = SampleResults(kernels.back(), byte_rules);
  TestedKernels tested;
  for (const Kernel& kernel : kernels) {
    if (&kernel == &kernels.back() || SampleResults(kernel, byte_rules) == expected) {
      tested.sound.push_back(kernel);
    } else {
      tested.warnings.push_back("the " + std::string(kernel.name) +
                                " kernel gives wrong results on this processor, and is not used");
    }
  }
  return tested;
}

const TestedKernels& KernelsOfThisProcessor() {
  static const TestedKernels tested = TestKernels(AvailableKernels());
  return tested;
}

}  // namespace lifescope

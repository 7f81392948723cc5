// Uses everything that the headers of release 1 offered, and exits with 1 if any of it has changed.
// It stands for the programs that people have written, so it must never be edited to make it pass.
// usage: program SCRATCH_FOLDER

#include <lifescope/analysis.h>
#include <lifescope/big_int.h>
#include <lifescope/geometry.h>
#include <lifescope/pattern_file.h>
#include <lifescope/rule.h>
#include <lifescope/snapshot.h>
#include <lifescope/universe.h>

#include <iostream>
#include <sstream>

namespace {

namespace ls = lifescope;
using ls::BigInt;

int failures = 0;

void Check(bool holds, int line) {
  if (holds) return;
  std::cerr << "program.cc:" << line << " does not hold\n";
  ++failures;
}
#define CHECK(...) Check(__VA_ARGS__, __LINE__)

ls::Snapshot Parse(ls::Universe& universe, std::string_view text) {
  return ls::ParsePattern(universe, text).value().snapshot;
}

void UseNumbers() {
  const BigInt big = BigInt::Power(10, 30);
  CHECK(BigInt::FromDecimal("-1000000000000000000000000000000") == -big &&
        !BigInt::FromDecimal("x"));
  CHECK(BigInt::FromDouble(-2.9) == -2 && BigInt::Gcd(12, -18) == 6);
  CHECK(big.ToString().size() == 31 && !big.ToInt64() && BigInt(7U).ToInt64() == 7);
  CHECK(BigInt(3).ToDouble() == 3 && BigInt(3).ToDouble(-1) == 1.5);
  CHECK((-big).Sign() == -1 && (-big).Abs() == big && big.BitWidth() == 100);
  CHECK(BigInt(-2).Bit(70) && big.TrailingZeros() == 30);
  CHECK(BigInt(-7) / 2 == -4 && BigInt(-7) % 2 == 1 && (BigInt(-7) >> 1) == -4 &&
        (BigInt(1) << 3) == 8);
  CHECK(big + 1 > big && big - 1 < big && big * 0 == BigInt());
  BigInt number = 5;
  ((((((number += 3) -= 1) *= 6) /= 2) %= 8) <<= 4) >>= 1;
  std::ostringstream text;
  text << number;
  CHECK(text.str() == "40");

  const auto [x, y] = ls::Point{1, 2} + ls::Point{3, 4} - -ls::Point{1, 1};
  const ls::Rect rect{.x = x, .y = y, .width = 2, .height = 1};
  const auto& [left, top, width, height] = rect;
  CHECK(rect.Corner() == ls::Point{5, 7} && rect.Contains({6, 7}) &&
        rect == ls::Rect{left, top, width, height});
}

void UseRules() {
  const ls::Rule rule = ls::Rule::Parse("highlife").value();
  const std::string& name = rule.ToString();
  const ls::Rule::Table& table = rule.table();
  const std::bitset<512> bits = table;
  CHECK(name == "B36/S23" && bits[0b111'000'111] && rule != ls::Rule());
  CHECK(ls::Rule::Parse("LifeHistory")->WithoutMarks() == ls::Rule());
  CHECK(absl::IsInvalidArgument(ls::Rule::Parse("B9").status()));
}

void UseUniverse(ls::Universe& universe) {
  const ls::Snapshot glider = Parse(universe, "bo$2bo$3o!");
  const ls::Snapshot later = universe.Advance(glider, 4).value();
  CHECK(later.generation() == 4 && later.rule() == ls::Rule() && later.Population() == 5);
  CHECK(later.Bounds() == ls::Rect{1, 1, 3, 3} && later.IsAlive({2, 1}) &&
        ls::Snapshot().IsEmpty());
  CHECK(later.HasSameCells(universe.Shift(glider, {1, 1}).value()));
  CHECK(later.WithGeneration(9).WithRule(ls::Rule::Parse("Seeds").value()).generation() == 9);
  int visited = 0;
  later.ForEachCell([&](const ls::Point& /*cell*/) { return ++visited < 3; });
  CHECK(visited == 3);

  const std::vector<ls::Point> cells = {{0, 0}, {9, 9}};
  CHECK(universe.SetCells(glider, cells, true)->Population() == 7);
  CHECK(universe.SetRect(glider, {0, 2, 3, 1}, false)->Population() == 2);
  CHECK(universe.Crop(glider, {0, 2, 3, 1})->Population() == 3);
  CHECK(universe.Union(glider, later)->Population() == 9);
  CHECK(universe.Intersection(glider, later)->Population() == 1);
  CHECK(universe.Difference(glider, later)->Population() == 4);
  const ls::Snapshot cell = Parse(universe, "$2bo!");
  for (const auto& [symmetry, image] : std::vector<std::pair<ls::Symmetry, ls::Point>>{
           {ls::Symmetry::kIdentity, {2, 1}},
           {ls::Symmetry::kFlipLeftRight, {-2, 1}},
           {ls::Symmetry::kFlipTopBottom, {2, -1}},
           {ls::Symmetry::kRotate180, {-2, -1}},
           {ls::Symmetry::kTranspose, {1, 2}},
           {ls::Symmetry::kRotateClockwise, {-1, 2}},
           {ls::Symmetry::kRotateAnticlockwise, {1, -2}},
           {ls::Symmetry::kAntiTranspose, {-1, -2}}}) {
    CHECK(universe.Turn(cell, symmetry)->IsAlive(image));
  }

  const std::stop_source stopped;
  stopped.request_stop();
  CHECK(absl::IsCancelled(universe.Advance(glider, 4, stopped.get_token()).status()));
  CHECK(absl::IsInvalidArgument(universe.Advance(glider, -1).status()));
  CHECK(absl::IsOutOfRange(universe.Shift(glider, {BigInt(1) << 5000, 0}).status()));
  CHECK(universe.memory_used() > 0 && universe.memory_budget() == size_t{64} << 20);
}

void UseFiles(ls::Universe& universe, const std::filesystem::path& folder) {
  double share = -1;
  const ls::ReadOptions options{.rule = ls::Rule::Parse("B36/S23").value(),
                                .stop = {},
                                .progress = [&](double done) { share = done; }};
  const ls::LoadedPattern loaded =
      ls::ParsePattern(universe, "#N Row\n#O Jo\n#C Hello\nx = 3, y = 1\n3o!", "name", options)
          .value();
  CHECK(loaded.info == ls::PatternInfo{"Row", "Jo", {"Hello"}} && share >= 0);
  CHECK(loaded.format == ls::Format::kRle && loaded.warnings.empty() && !loaded.partial);
  CHECK(ls::FormatPattern(ls::Format::kRle, loaded.snapshot).value() ==
        "x = 3, y = 1, rule = B36/S23\n3o!\n");
  for (const ls::Format format :
       {ls::Format::kMacrocell, ls::Format::kPlaintext, ls::Format::kLife106}) {
    const std::string text =
        ls::FormatPattern(format, loaded.snapshot.WithRule({}), loaded.info, {{}, {}}).value();
    CHECK(ls::ParsePattern(universe, text)->format == format);
  }
  for (const ls::Format format : {ls::Format::kLife105, ls::Format::kMCell, ls::Format::kApgcode}) {
    CHECK(static_cast<int>(format) > static_cast<int>(ls::Format::kLife106));
  }
  const std::vector<std::string> warnings =
      ls::WritePatternFile(folder / "row.cells.gz", loaded.snapshot.WithRule({}).WithGeneration(1),
                           loaded.info, ls::WriteOptions{})
          .value();
  CHECK(warnings.size() == 1 &&
        ls::ReadPatternFile(universe, folder / "row.cells.gz")->info.name == "Row");
  CHECK(Parse(universe, "x = 3, y = 1, rule = LifeHistory\nABC!").PopulationWithoutMarks() == 2);
  CHECK(std::string(ls::ParsePattern(universe, "x = 1, y = 1\n?", "f").status().message())
            .starts_with("f:2: "));
}

void UseAnalysis(ls::Universe& universe) {
  using Kind = ls::Identity::Kind;
  int64_t searched = 0;
  const ls::AnalysisOptions options{5000, {}, [&](int64_t so_far) { searched = so_far; }};
  const ls::Identity ship = ls::Identify(universe, Parse(universe, "bo$2bo$3o!"), options).value();
  CHECK(ship.kind == Kind::kSpaceship && ship.period == 4 && ship.mod == 2 && searched > 0);
  CHECK(ship.displacement == ls::Point{1, 1} && ship.speed == "c/4 diagonal" &&
        ship.heading == "southeast");
  CHECK(ship.least_population == 5 && ship.greatest_population == 5 && ship.heat == 4.0);
  CHECK(ship.apgcode == "xq4_153" && ship.name == "Glider" && ship.generations_searched > 0);
  CHECK(!ship.volatility && !ship.growth && !ship.settles_at);
  for (const auto& [text, kind] :
       {std::pair("x = 0, y = 0\n!", Kind::kEmpty), std::pair("2o$2o!", Kind::kStillLife),
        std::pair("3o!", Kind::kOscillator), std::pair("3o$bo!", Kind::kSettles)}) {
    CHECK(ls::Identify(universe, Parse(universe, text))->kind == kind && kind != Kind::kGrowing &&
          kind != Kind::kUnknown);
  }

  const ls::Snapshot field = Parse(universe, "2o6b2o6b3o$2o6b2o!");
  const ls::Census census = ls::TakeCensus(universe, field).value();
  CHECK(census.settles_at == 0 && census.generations_searched > 0 && !census.grows);
  const auto& [apgcode, name, objects] = census.entries.at(0);
  CHECK(apgcode == "xs4_33" && name == "Block" && objects.size() == 2 &&
        objects[1].Population() == 4);
  CHECK(ls::ObjectAt(universe, field, {17, 0})->Population() == 3);
  CHECK(ls::ObjectAt(universe, field, {17, 3}, 1, {})->IsEmpty());
}

}  // namespace

int main(int argc, char** argv) {
  constexpr ls::UniverseOptions kOptions{.memory_bytes = size_t{64} << 20, .threads = 2};
  ls::Universe universe = ls::Universe::Create().value();
  universe = ls::Universe::Create(kOptions).value();
  UseNumbers();
  UseRules();
  UseUniverse(universe);
  UseFiles(universe, argc > 1 ? argv[1] : ".");
  UseAnalysis(universe);
  return failures == 0 ? 0 : 1;
}

// A tally as it is stored. docs/soups.md describes the members.

#include "base/numbers.h"
#include "base/path_text.h"
#include "base/status.h"
#include "base/text.h"
#include "lifescope/formats.h"
#include "search/soups/tally_sum.h"
#include "search/stored_json.h"

namespace lifescope {
namespace {

constexpr const char* kTallyFormat = "Lifescope soup tally";
constexpr int kTallyVersion = 1;
constexpr std::array<std::string_view, 8> kStoredCategories = {
    "still life",       "oscillator", "spaceship", "linear growth",
    "irregular growth", "methuselah", "diehard",   "megasized"};

absl::Status DamagedTally(const std::string& cause) {
  return absl::InvalidArgumentError("the tally is damaged: " + cause);
}

absl::StatusOr<StoredJson> StoredEntry(const SoupTally::Entry& entry) {
  StoredJson stored = {
      {"apgcode", entry.apgcode.empty() ? StoredJson() : StoredJson(entry.apgcode)},
      {"name", entry.name.empty() ? StoredJson() : StoredJson(entry.name)},
      {"count", entry.count},
      {"kind", kStoredCategories[static_cast<size_t>(entry.category)]}};
  for (const SoupId& sample : entry.samples)
    stored["samples"].push_back({sample.seed, sample.number});
  if (!entry.is_object()) {
    stored["figure"] = entry.figure;
    return stored;
  }
  stored["period"] = Narrow(entry.motion.period);
  stored["cells"] = Narrow(entry.least_population);
  stored["moves"] = {Narrow(entry.motion.displacement.x), Narrow(entry.motion.displacement.y)};
  if (entry.key != entry.apgcode) {
    stored["key"] = entry.key;
    // The tally has the rule, which may be a whole file.
    ASSIGN_OR_RETURN(const Rule any_states, Rule::Parse("//256"));
    ASSIGN_OR_RETURN(stored["rle"],
                     FormatPattern(Format::kRle, entry.example.WithRule(any_states)));
  }
  return stored;
}

absl::StatusOr<std::string> TextOfTally(const SoupTally& tally) {
  StoredJson stored = {{"format", kTallyFormat},        {"version", kTallyVersion},
                       {"symmetry", tally.symmetry},    {"soups", tally.soups},
                       {"undecided", tally.undecided},  {"batches", StoredJson::array()},
                       {"objects", StoredJson::array()}};
  StoreRule(tally.rule, stored);
  for (const SoupTally::Batch& batch : tally.batches)
    stored["batches"].push_back({{"seed", batch.seed},
                                 {"first", batch.first},
                                 {"soups", batch.soups},
                                 {"undecided", batch.undecided}});
  for (const SoupTally::Entry& entry : tally.entries) {
    ASSIGN_OR_RETURN(stored["objects"].emplace_back(), StoredEntry(entry));
  }
  return SealedText(std::move(stored));
}

absl::StatusOr<SoupTally::Entry> EntryOfStored(Universe& universe, const StoredJson& stored,
                                               const SoupTally& tally,
                                               const std::stop_token& stop) {
  const auto text_of = [&](const char* member) {
    return stored.at(member).is_null() ? "" : stored.at(member).get<std::string>();
  };
  SoupTally::Entry entry{
      {.apgcode = text_of("apgcode"), .name = text_of("name"), .lattice = tally.rule.lattice()}};
  entry.key = stored.value("key", entry.apgcode);
  entry.count = stored.at("count");
  const auto* category = std::ranges::find(kStoredCategories, text_of("kind"));
  entry.category = static_cast<SoupTally::Category>(category - kStoredCategories.begin());
  for (const StoredJson& sample : stored.at("samples"))
    TallySum::AddSample(entry, sample.at(0).get<std::string>(), sample.at(1));
  if (entry.samples.empty() || category == kStoredCategories.end() ||
      Printable(entry.apgcode + entry.name) != entry.apgcode + entry.name)
    return DamagedTally("the entry " + Quoted(entry.key) + " makes no sense");
  if (!entry.is_object()) {
    entry.figure = stored.at("figure");
    ASSIGN_OR_RETURN(entry.example, MakeSoup(universe, tally.RecipeOf(entry.samples[0].seed),
                                             entry.samples[0].number));
    return entry;
  }
  const StoredJson& moves = stored.at("moves");
  entry.motion = {{moves.at(0).get<int64_t>(), moves.at(1).get<int64_t>()},
                  stored.at("period").get<int64_t>()};
  entry.least_population = stored.at("cells").get<int64_t>();
  if (entry.motion.period < 1) return DamagedTally("a period is below 1");
  ASSIGN_OR_RETURN(
      const LoadedPattern example,
      ParsePattern(universe, stored.value("rle", entry.apgcode), "an object", {.stop = stop}));
  entry.example = example.snapshot.WithRule(tally.rule);
  return entry;
}

absl::StatusOr<SoupTally> TallyOfText(Universe& universe, std::string_view text,
                                      const std::stop_token& stop) {
  StoredJson stored = ParseShallow(text);
  if (stored.is_discarded() && text.starts_with("{\"batches\""))
    return DamagedTally("it is cut short, or is no longer JSON");
  if (!stored.is_object() || stored["format"] != kTallyFormat)
    return absl::InvalidArgumentError("this is not a soup tally");
  if (stored.at("version").get<int64_t>() > kTallyVersion)
    return absl::InvalidArgumentError("this tally is from a later release of Lifescope");
  if (!BreakSeal(stored)) return DamagedTally("it does not match its checksum");

  SoupTally tally;
  ASSIGN_OR_RETURN(tally.rule, RuleOfStored(stored, stop));
  ASSIGN_OR_RETURN(const SoupSymmetry symmetry,
                   SoupSymmetry::Named(stored.at("symmetry").get<std::string>()));
  tally.symmetry = symmetry.name;
  for (const StoredJson& batch : stored.at("batches"))
    tally.batches.push_back(
        {batch.at("seed"), batch.at("first"), batch.at("soups"), batch.at("undecided")});
  for (const StoredJson& entry : stored.at("objects")) {
    ASSIGN_OR_RETURN(tally.entries.emplace_back(), EntryOfStored(universe, entry, tally, stop));
  }
  if (tally.batches.empty()) return DamagedTally("it has no batch of soups");
  return MergeTallies({}, tally);
}

// It reads no objects, so it needs no Universe. Any other kind of text has no soups.
bool HasOtherSoups(std::string_view text, const SoupTally& tally) {
  const auto is_wanted = [](int depth, StoredJson::parse_event_t, const StoredJson& part) {
    return depth < 4 && (depth > 1 || part != "objects");
  };
  StoredJson stored = StoredJson::parse(text, is_wanted, /*allow_exceptions=*/false);
  if (!stored.is_object() || stored["format"] != kTallyFormat) return false;
  const auto is_in_tally = [&](StoredJson& batch) {
    if (!batch.is_object() || !batch["first"].is_number_unsigned() ||
        !batch["soups"].is_number_unsigned())
      return false;
    return std::ranges::any_of(tally.batches, [&](const SoupTally::Batch& whole) {
      return batch["seed"] == whole.seed && batch["first"] >= whole.first &&
             batch["first"].get<uint64_t>() + batch["soups"].get<uint64_t>() <=
                 whole.first + whole.soups;
    });
  };
  return stored["rule"] != tally.rule.ToString() || stored["symmetry"] != tally.symmetry ||
         !std::all_of(stored["batches"].begin(), stored["batches"].end(), is_in_tally);
}

}  // namespace

absl::Status UpdateTallyFile(const std::filesystem::path& path, const SoupTally& tally) {
  return CatchingBadAlloc([&] {
    if (!HasOtherSoups(StoredText(path, {}).value_or(""), tally))
      return WriteTallyFile(path, tally);
    return WithPlace(
        absl::AlreadyExistsError("not overwritten, because it has soups that this tally lacks"),
        PathToUtf8(path));
  });
}

absl::StatusOr<std::string> FormatTally(const SoupTally& tally) {
  try {
    return CatchingBadAlloc([&] { return TextOfTally(tally); });
  } catch (const StoredJson::type_error&) {
    return absl::InvalidArgumentError("a tally needs its seed and its rule's file to be UTF-8");
  }
}

absl::StatusOr<SoupTally> ParseTally(Universe& universe, std::string_view text,
                                     const std::stop_token& stop) {
  try {
    return CatchingBadAlloc([&] { return TallyOfText(universe, text, stop); });
  } catch (const StoredJson::exception&) {
    return DamagedTally("a member is missing, or is of the wrong type");
  }
}

absl::Status WriteTallyFile(const std::filesystem::path& path, const SoupTally& tally) {
  return CatchingBadAlloc([&] {
    ASSIGN_OR_RETURN(const std::string text, FormatTally(tally));
    return WriteStoredText(path, text);
  });
}

absl::StatusOr<SoupTally> ReadTallyFile(Universe& universe, const std::filesystem::path& path,
                                        const std::stop_token& stop) {
  return CatchingBadAlloc([&]() -> absl::StatusOr<SoupTally> {
    const absl::StatusOr<std::string> text = StoredText(path, stop);
    absl::StatusOr<SoupTally> tally = text.ok() ? ParseTally(universe, *text, stop) : text.status();
    RETURN_IF_ERROR(WithPlace(tally.status(), PathToUtf8(path)));
    return tally;
  });
}

}  // namespace lifescope

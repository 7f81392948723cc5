#pragma once

// The JSON files in which searches are kept.

#include <filesystem>
#include <nlohmann/json.hpp>
#include <stop_token>

#include "absl/status/statusor.h"
#include "lifescope/rule.h"

namespace lifescope {

// It keeps its members in order of their names, so a checksum does not depend on how a file is laid
// out.
using StoredJson = nlohmann::json;

// A line of ASCII, with the member "checksum" added.
std::string SealedText(StoredJson stored);
// Takes that member out again, and returns whether it was right.
bool BreakSeal(StoredJson& stored);
// The result is discarded if the text is not JSON. It leaves out what is nested too deep to be
// ours.
StoredJson ParseShallow(std::string_view text);

// As the members "rule" and "rule_file".
void StoreRule(const Rule& rule, StoredJson& stored);
absl::StatusOr<Rule> RuleOfStored(const StoredJson& stored, const std::stop_token& stop);

absl::StatusOr<std::string> StoredText(const std::filesystem::path& path,
                                       const std::stop_token& stop);
absl::Status WriteStoredText(const std::filesystem::path& path, std::string_view text);

}  // namespace lifescope

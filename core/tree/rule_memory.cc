#include "base/status.h"
#include "rules/rule_definition.h"
#include "tree/access.h"

namespace lifescope {

absl::Status CountInBudget(Universe& universe, const Rule& rule, const std::stop_token& stop) {
  const RuleDefinition& definition = RuleAccess::DefinitionOf(rule);
  const size_t bytes = definition.MemoryBytes();
  if (bytes < kLeastBytesOfLargeRule) return absl::OkStatus();
  // The same rule on another grid shares these.
  std::shared_ptr<const void> tables = definition.table_rule;
  if (!tables) tables = definition.range_rule;
  NodeStore& store = *UniverseAccess::StoreOf(universe);
  absl::Status status = store.ChargeWhileAlive(tables, bytes, stop);
  if (!absl::IsResourceExhausted(status)) return status;
  // The engine may be the last holder of an earlier rule.
  RETURN_IF_ERROR(universe.ReleaseMemory(stop));
  return store.ChargeWhileAlive(tables, bytes, stop);
}

}  // namespace lifescope

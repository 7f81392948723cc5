#pragma once

// Any rule on any grid, as a plain map from cells to states.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lifescope/universe.h"
#include "support/local_rules.h"
#include "support/model_grid.h"
#include "support/model_range_rule.h"

namespace lifescope::testing {

// It has no entry for a cell in state 0.
using States = std::map<Cell, int>;

// A rule as a user would give it.
struct RuleText {
  // The product's reading of it, with marks kept and with no folders of rule files.
  Rule product() const;

  std::string name;  // With any grid.
  std::string file = {};
};

class StateModel {
 public:
  explicit StateModel(RuleText text);

  void Step(int64_t generations = 1);
  // Drops the cells that are off the grid, and puts those in a state that the rule lacks in
  // state 1.
  void Fit();

  const RuleText& text() const { return text_; }
  const ModelGrid& grid() const { return grid_; }
  int states() const { return range_ ? range_->states : local_.states; }
  int range() const { return range_ ? range_->range : 1; }
  // Grows with the time that the model has spent on steps, so that a test can stop in good time and
  // still do the same on every machine.
  int64_t effort() const { return effort_; }
  // About what the next step would add to that.
  int64_t NextEffort() const;

  // Those that differ from the background.
  States cells;
  int64_t generation = 0;

 private:
  // The state of the empty plane at that generation.
  int Background(int64_t at) const;
  States NextLocally() const;
  States NextByRange() const;
  States NextInBlocks() const;

  RuleText text_;
  ModelGrid grid_;
  LocalRule local_;
  std::optional<ModelRangeRule> range_;
  std::vector<int> blocks_;
  std::shared_ptr<const StateModel> second_;  // Of an alternating rule.
  int64_t effort_ = 0;
};

States Shifted(const States& cells, int64_t dx, int64_t dy);
// Rows joined by '/', in which '.' is state 0, 'A' state 1 and so on to 'X'.
States StatesFromPicture(std::string_view picture);

States ToStates(const Snapshot& snapshot);
Snapshot ToSnapshot(Universe& universe, const States& cells);
Snapshot ToSnapshot(Universe& universe, const StateModel& model);
// Empty if they are equal, and otherwise the first few cells that differ.
std::string Differences(const States& actual, const States& expected);

}  // namespace lifescope::testing

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/settling.h"
#include "analysis/subject.h"

namespace lifescope {

class CensusTaker;

// The objects of one kind in some ash.
struct AshEntry {
  std::string noun;  // As NounFor gives it.
  std::vector<Snapshot> objects;
};

// Splits settled patterns into objects. It remembers the shapes that it has met, so all the
// subjects must have one rule and the same walls.
class AshLister {
 public:
  explicit AshLister(const Operations& ops);
  ~AshLister();

  // Commonest first.
  absl::StatusOr<std::vector<AshEntry>> List(const Subject& subject, Settlement settlement);

 private:
  std::unique_ptr<CensusTaker> taker_;
};

}  // namespace lifescope

#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "viewer/model/background_model.h"

namespace lifescope::viewer {

// The log has only the generations that were shown, and a jump or a fast run passes over most. This
// counts the population of every one in the background, from each edit on, as far as that is cheap.
class PopulationCounter : public BackgroundModel {
 public:
  // Generations that follow one another.
  struct Stretch {
    BigInt Last() const { return first + populations.size() - 1; }

    BigInt first;
    std::span<const int64_t> populations;
    bool complete;  // It reaches the next edit, or the end of the log.
  };

  explicit PopulationCounter(Document& document);

  // It works only while something shows the result.
  void SetWanted(bool wanted);
  // One for each edit, in order. Some may be empty. They are good until the next signal.
  std::vector<Stretch> Stretches() const;

 private:
  using Edit = std::weak_ptr<const Snapshot>;
  struct Count {
    std::vector<int64_t> populations;
    bool given_up = false;
  };
  // The generations that follow from one edit.
  struct Era {
    Edit edit;
    BigInt first;
    BigInt length;
  };

  std::vector<Era> Eras() const;
  void Update();
  void Begin(const Edit& edit, size_t length);
  void Take(const Edit& edit, const std::vector<int64_t>& populations);

  bool wanted_ = false;
  std::map<Edit, Count, std::owner_less<>> counts_;
  Edit counting_;
};

}  // namespace lifescope::viewer

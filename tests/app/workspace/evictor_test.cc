#include "documents/evictor.h"

#include <gmock/gmock.h>

namespace lifescope::testing {
namespace {

// Has undos, and a recovery copy whose writing begins again during each attempt at the work.
class RestartingWriter final : public Evictable {
 public:
  bool GiveUp(Expendable kind) override {
    if (kind == Expendable::kBackgroundWork) return std::exchange(is_writing, false);
    if (kind != Expendable::kOldUndos || undos == 0) return false;
    --undos;
    return true;
  }

  bool is_writing = true;
  int undos = 5;
};

TEST(Evictor, GetsPastBackgroundWorkThatKeepsBeginningAgain) {
  for (const int room_for_undos : {5, 2, -1}) {
    RestartingWriter holder;
    Evictor evictor;
    evictor.Add(holder);
    int attempts = 0;
    const absl::Status status = evictor.WithRoom([&] {
      if (++attempts > 100) return absl::InternalError("it would never end");
      const bool was_writing = std::exchange(holder.is_writing, true);
      return was_writing || holder.undos > room_for_undos ? absl::ResourceExhaustedError("full")
                                                          : absl::OkStatus();
    });
    EXPECT_EQ(status, room_for_undos < 0 ? absl::ResourceExhaustedError("full") : absl::OkStatus());
    EXPECT_EQ(holder.undos, std::max(room_for_undos, 0));
  }
}

}  // namespace
}  // namespace lifescope::testing

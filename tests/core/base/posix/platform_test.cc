#include "base/platform.h"

#include <sys/stat.h>

#include "support/helpers.h"

namespace lifescope::testing {
namespace {

namespace fs = std::filesystem;

class ControlGroups : public ::testing::Test {
 protected:
  platform::Limits LimitsAfterWriting(const std::string& file, const std::string& text) {
    fs::create_directories((root.path() / file).parent_path());
    WriteFile(root / file, text);
    return platform::ProcessLimits(root.path());
  }

  TemporaryFolder root;
};

TEST_F(ControlGroups, TheTightestMemoryLimitOfAnyAncestorHolds) {
  const size_t physical = LimitsAfterWriting("proc/self/cgroup", "0::/outer/inner\n").memory_bytes;
  const std::string outer = "sys/fs/cgroup/outer/";
  EXPECT_EQ(LimitsAfterWriting(outer + "inner/memory.max", "max\n").memory_bytes, physical);
  EXPECT_EQ(LimitsAfterWriting(outer + "memory.max", "5000000\n").memory_bytes, 5000000U);
  EXPECT_EQ(LimitsAfterWriting(outer + "inner/memory.high", "4000000\n").memory_bytes, 4000000U);
}

TEST_F(ControlGroups, AQuotaOfTimeLimitsTheCores) {
  const int all = LimitsAfterWriting("proc/self/cgroup", "0::/box\n").cores;
  EXPECT_EQ(LimitsAfterWriting("sys/fs/cgroup/box/cpu.max", "max 100000\n").cores, all);
  EXPECT_EQ(LimitsAfterWriting("sys/fs/cgroup/box/cpu.max", "150000 100000\n").cores,
            std::min(all, 2));
  EXPECT_EQ(LimitsAfterWriting("sys/fs/cgroup/box/cpu.max", "50000 100000\n").cores, 1);
}

TEST_F(ControlGroups, VersionOneIsReadToo) {
  const int all =
      LimitsAfterWriting("proc/self/cgroup", "4:memory:/box\n2:cpu,cpuacct:/box\n").cores;
  const std::string cpu = "sys/fs/cgroup/cpu,cpuacct/box/";
  LimitsAfterWriting(cpu + "cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(LimitsAfterWriting(cpu + "cpu.cfs_quota_us", "-1\n").cores, all);
  EXPECT_EQ(LimitsAfterWriting(cpu + "cpu.cfs_quota_us", "100000\n").cores, 1);
  EXPECT_EQ(
      LimitsAfterWriting("sys/fs/cgroup/memory/box/memory.limit_in_bytes", "7000").memory_bytes,
      7000U);
}

TEST(Platform, WaitingForAPipeWithNoPeerCanBeStopped) {
  const TemporaryFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe.rle").c_str(), 0600), 0);
  const Interrupt soon = Interrupt().Within(Seconds(0.05));
  std::array<char, 8> buffer{};
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      Must(platform::File::OpenToRead(folder / "pipe.rle")).Read(buffer, soon).status()));
  EXPECT_TRUE(absl::IsDeadlineExceeded(platform::WriteWholeFile(
      folder / "pipe.rle", soon, [](const platform::ByteSink& sink) { return sink("o!"); })));
}

TEST(Writing, FollowsLinksAndKeepsPermissions) {
  const TemporaryFolder folder;
  WriteFile(folder / "real.rle", "old");
  fs::permissions(folder / "real.rle", fs::perms::owner_all);
  fs::create_symlink("real.rle", folder / "link.rle");
  Must(WritePatternFile(folder / "link.rle", {}));
  EXPECT_TRUE(fs::is_symlink(folder / "link.rle"));
  EXPECT_EQ(ReadFile(folder / "real.rle"), "x = 0, y = 0, rule = B3/S23\n!\n");
  EXPECT_EQ(fs::status(folder / "real.rle").permissions(), fs::perms::owner_all);
}

}  // namespace
}  // namespace lifescope::testing

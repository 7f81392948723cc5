#include <sys/stat.h>
#include <sys/xattr.h>

#include "absl/cleanup/cleanup.h"
#include "base/platform.h"
#include "support/helpers.h"

namespace lifescope::testing {
namespace {

constexpr const char* kAccessList = "system.posix_acl_access";

// An access control list, as Linux stores it, by which `user` may read besides the owner.
std::string ListThatAdmits(uint32_t user) {
  constexpr uint32_t kNobody = ~uint32_t{0};
  const auto entry = [](uint32_t tag, uint32_t rights) { return tag | rights << 16; };
  const std::array words = {2U,      entry(0x01, 6), kNobody, entry(0x02, 4),
                            user,    entry(0x04, 0), kNobody, entry(0x10, 4),
                            kNobody, entry(0x20, 0), kNobody};
  return {reinterpret_cast<const char*>(words.data()), sizeof(words)};
}

bool SetList(const std::string& path, const char* name, const std::string& list) {
  return setxattr(path.c_str(), name, list.data(), list.size(), 0) == 0;
}

std::string AccessListOf(const std::string& path) {
  std::string list(256, '\0');
  list.resize(std::max<ssize_t>(getxattr(path.c_str(), kAccessList, list.data(), list.size()), 0));
  return list;
}

int ModeOf(const std::string& path) {
  return static_cast<int>(std::filesystem::status(path).permissions());
}

void SaveBlock(const std::string& path, const WriteOptions& options = {}) {
  Universe universe = NewUniverse();
  Must(WritePatternFile(path, Parsed(universe, "2o$2o!"), {}, options));
}

TEST(PrivateFiles, OwnerOnlyIsMode600UnderAnyUmask) {
  for (const mode_t mask : {0, 022, 0277}) {
    const TemporaryFolder folder;
    const absl::Cleanup restore = [before = umask(mask)] { umask(before); };
    SaveBlock(folder / "private.rle", {.owner_only = true});
    SaveBlock(folder / "usual.rle");
    EXPECT_EQ(ModeOf(folder / "private.rle"), 0600);
    EXPECT_EQ(ModeOf(folder / "usual.rle"), static_cast<int>(0666 & ~mask));
  }
}

TEST(PrivateFiles, OwnerOnlyLeavesTheModeOfAnOlderFile) {
  const TemporaryFolder folder;
  WriteFile(folder / "old.rle", "o!");
  chmod((folder / "old.rle").c_str(), 0640);
  SaveBlock(folder / "old.rle", {.owner_only = true});
  EXPECT_EQ(ModeOf(folder / "old.rle"), 0640);
}

// A folder whose new files another user may read, and a file from before that was so.
class SharedFolder : public ::testing::Test {
 protected:
  void SetUp() override {
    WriteFile(old, "o!");
    chmod(old.c_str(), 0640);
    if (!SetList(folder.path(), "system.posix_acl_default", ListThatAdmits(1234))) {
      GTEST_SKIP() << "this file system has no access control lists";
    }
  }

  TemporaryFolder folder;
  const std::string old = folder / "old.rle";
};

TEST_F(SharedFolder, ANewFileIsSharedUnlessItIsOwnerOnly) {
  SaveBlock(folder / "usual.rle");
  EXPECT_EQ(AccessListOf(folder / "usual.rle"), ListThatAdmits(1234));
  SaveBlock(folder / "private.rle", {.owner_only = true});
  EXPECT_EQ(AccessListOf(folder / "private.rle"), "");
  EXPECT_EQ(ModeOf(folder / "private.rle"), 0600);
}

TEST_F(SharedFolder, AFileWithNoListGainsNone) {
  for (const bool copied_over : {false, true}) {
    if (copied_over) std::filesystem::create_hard_link(old, folder / "link.rle");
    SaveBlock(old);
    EXPECT_EQ(AccessListOf(old), "");
    EXPECT_EQ(ModeOf(old), 0640);
  }
}

TEST_F(SharedFolder, AFileKeepsItsOwnList) {
  ASSERT_TRUE(SetList(old, kAccessList, ListThatAdmits(4321)));
  SaveBlock(old);
  EXPECT_EQ(AccessListOf(old), ListThatAdmits(4321));
}

TEST_F(SharedFolder, ATemporaryFileIsNamelessAndPrivate) {
  const ScopedVariable temporary("TMPDIR", folder.path());
  const platform::File file = Must(platform::File::CreateTemporary());
  struct stat facts {};
  ASSERT_EQ(fstat(file.handle(), &facts), 0);
  EXPECT_EQ(facts.st_mode & 077, 0U);
  EXPECT_EQ(facts.st_nlink, 0U);
}

}  // namespace
}  // namespace lifescope::testing

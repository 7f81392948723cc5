#include "base/platform.h"

#include <bit>
#include <future>

#include "base/path_text.h"
#include "base/windows/win32.h"
#include "support/helpers.h"
// This must follow windows.h.
#include <sddl.h>

namespace lifescope::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Windows : public ::testing::Test {
 protected:
  static absl::Status Save(const fs::path& path, bool owner_only = false) {
    return platform::WriteWholeFile(
        path, {}, [](const platform::ByteSink& sink) { return sink("new\n"); }, owner_only);
  }
  static platform::File Held(const fs::path& path, DWORD sharing) {
    return {CreateFileW(path.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr),
            true};
  }
  static std::string RightsOf(const fs::path& path) {
    std::vector<DWORD> rights(4096);
    DWORD size = 0;
    char* text = nullptr;
    if (!GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, rights.data(), 4096, &size) ||
        !ConvertSecurityDescriptorToStringSecurityDescriptorA(
            rights.data(), SDDL_REVISION_1, DACL_SECURITY_INFORMATION, &text, nullptr))
      throw std::runtime_error("cannot read the rights");
    return text;
  }
  auto FilesLeft() { return std::ranges::distance(fs::directory_iterator(folder.path())); }

  void SetUp() override { WriteFile(old, "the old content"); }

  TemporaryFolder folder;
  const fs::path old = folder.path() / "old.rle";
};

TEST_F(Windows, AnyNameIsSavedAndReadAsItsBytesAre) {
  const std::string name = "\u0416\u751F \U0001F680 100%.rle";
  Must(Save(folder.path() / PathFromUtf8(name)));
  std::string bytes(9, '\0');
  bytes.resize(
      Must(Must(platform::File::OpenToRead(folder.path() / PathFromUtf8(name))).ReadAt(0, bytes)));
  EXPECT_EQ(bytes, "new\n");
  EXPECT_EQ(PathToUtf8(PathFromUtf8(name)), name);
  EXPECT_EQ(PathToUtf8(PathFromUtf8("a\xFF")), "a\uFFFD");
}

TEST_F(Windows, ASaveKeepsAccessRights) {
  const fs::path own = folder.path() / "own.rle";
  Must(Save(own, /*owner_only=*/true));
  EXPECT_NE(RightsOf(own), RightsOf(old));
  for (const fs::path& path : {own, old}) {
    const std::string before = RightsOf(path);
    Must(Save(path));
    EXPECT_EQ(RightsOf(path), before);
    EXPECT_EQ(ReadFile(path), "new\n");
  }
  EXPECT_EQ(FilesLeft(), 2);
}

TEST_F(Windows, ASaveRenamesANewFileIntoPlace) {
  const auto identity = [&] {
    BY_HANDLE_FILE_INFORMATION facts{};
    EXPECT_TRUE(GetFileInformationByHandle(Held(old, 0).handle(), &facts));
    return facts.nFileIndexLow;
  };
  const DWORD before = identity();
  Must(Save(old));
  EXPECT_NE(identity(), before);
}

TEST_F(Windows, ALockedOrReadOnlyFileIsLeftAsItIs) {
  {
    const platform::File lock = Held(old, FILE_SHARE_READ);
    EXPECT_THAT(Save(old).ToString(), HasSubstr("another program has locked"));
    EXPECT_FALSE(platform::CheckReplaceable(old).ok());
  }
  SetFileAttributesW(old.c_str(), FILE_ATTRIBUTE_READONLY);
  EXPECT_THAT(Save(old).ToString(), HasSubstr("read-only"));
  SetFileAttributesW(old.c_str(), FILE_ATTRIBUTE_NORMAL);
  EXPECT_EQ(ReadFile(old), "the old content");
  EXPECT_EQ(FilesLeft(), 1);
}

TEST_F(Windows, AFileThatIsOpenElsewhereOrHasHardLinksIsOverwritten) {
  {
    const platform::File reader = Held(old, FILE_SHARE_READ | FILE_SHARE_WRITE);
    Must(Save(old));
  }
  EXPECT_EQ(ReadFile(old), "new\n");
  WriteFile(old, "old");
  fs::create_hard_link(old, folder.path() / "link.rle");
  Must(Save(old));
  EXPECT_EQ(ReadFile(folder.path() / "link.rle"), "new\n");
  EXPECT_EQ(FilesLeft(), 2);
}

TEST_F(Windows, AFailedSaveLeavesNothingBehind) {
  EXPECT_FALSE(platform::WriteWholeFile(old, {}, [](const platform::ByteSink& sink) {
                 Must(sink("half"));
                 return absl::CancelledError("stopped");
               }).ok());
  EXPECT_EQ(ReadFile(old), "the old content");
  EXPECT_EQ(FilesLeft(), 1);
}

TEST_F(Windows, ReservedAndOverlongNamesAreRefused) {
  for (const char* name : {"CON", "nul", "aux.rle"}) {
    EXPECT_THAT(Save(name).ToString(), HasSubstr("device")) << name;
    EXPECT_THAT(ErrorOf(platform::File::OpenToRead(name)), HasSubstr("device"));
  }
  EXPECT_FALSE(Save(folder.path() / "old.rle:hidden.rle").ok());
  EXPECT_FALSE(Save(LR"(\\.\)" + old.native()).ok());
  EXPECT_EQ(ReadFile(old), "the old content");
  EXPECT_THAT(Save(folder.path() / (std::string(250, 'n') + ".rle")).ToString(),
              HasSubstr("too long"));
  EXPECT_EQ(FilesLeft(), 1);
}

TEST_F(Windows, AFileWithAVeryLongPathIsRead) {
  const std::wstring deep = Must(platform::SystemPath(folder.path() / std::string(250, 'n')));
  ASSERT_TRUE(MoveFileW(old.c_str(), deep.c_str()));
  EXPECT_EQ(Must(platform::File::OpenToRead(deep.substr(4))).Size(), 15U);
  MoveFileW(deep.c_str(), old.c_str());
}

TEST_F(Windows, WaitingForAPipeCanBeStopped) {
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  ASSERT_TRUE(CreatePipe(&read_end, &write_end, nullptr, 0));
  const platform::File reader(read_end, true);
  std::optional<platform::File> writer({write_end, true});
  const Interrupt soon = Interrupt().Within(Seconds(0.05));
  std::string buffer(1 << 20, ' ');
  EXPECT_TRUE(absl::IsDeadlineExceeded(reader.Read(buffer, soon).status()));
  EXPECT_TRUE(absl::IsDeadlineExceeded(writer->Write(buffer, soon)));
  writer.reset();
  EXPECT_GT(Must(reader.Read(buffer, {})), 0U);
  while (Must(reader.Read(buffer, {})) != 0) {
  }
}

TEST_F(Windows, AFullPipeThatDoesNotWaitCanBeGivenUp) {
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  ASSERT_TRUE(CreatePipe(&read_end, &write_end, nullptr, 0));
  const platform::File reader(read_end, true);
  platform::File writer(write_end, true);
  DWORD mode = PIPE_NOWAIT;
  ASSERT_TRUE(SetNamedPipeHandleState(write_end, &mode, nullptr, nullptr));
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      writer.Write(std::string(1 << 20, ' '), Interrupt().Within(Seconds(0.05)))));
}

// This is how the system tells a process, on a new thread. It ends the process if that returns.
TEST_F(Windows, AClosingConsoleWaitsForTheSave) {
  static std::promise<platform::Signal> seen;
  Must(platform::WatchSignals([](platform::Signal signal) { seen.set_value(signal); }));
  const auto tell = std::bit_cast<LPTHREAD_START_ROUTINE>(
      GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "CtrlRoutine"));
  HANDLE thread = CreateThread(nullptr, 0, tell, ULongToPtr(CTRL_CLOSE_EVENT), 0, nullptr);
  EXPECT_EQ(seen.get_future().get(), platform::Signal::kHangUp);
  EXPECT_EQ(WaitForSingleObject(thread, 200), DWORD{WAIT_TIMEOUT});
}

TEST_F(Windows, DiscardedPagesAreZerosAgain) {
  const size_t page = platform::PageSize();
  auto* bytes = static_cast<char*>(platform::ReserveAddresses(3 * page));
  ASSERT_TRUE(platform::CommitPages(bytes, 2 * page));
  bytes[0] = bytes[page] = 1;
  platform::DiscardPages(bytes + page, page);
  EXPECT_EQ(std::pair(bytes[0], bytes[page]), std::pair('\1', '\0'));
  platform::FreeAddresses(bytes, 3 * page);
}

}  // namespace
}  // namespace lifescope::testing

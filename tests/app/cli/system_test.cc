// Pipes, terminals and limits that are not as a program would like them.

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "absl/strings/str_cat.h"
#include "app/cli/cli_fixture.h"
#include "support/resident_memory.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Cli, OneSignalEndsAWaitOnAnyPipe) {
  // Descriptor 3 is a pipe that nobody reads or writes.
  for (const std::string command :
       {"info pipe.rle", "convert xs4_33 pipe.rle", "run xs4_33 --to 1 -o pipe.rle", "info - <&3",
        "run xq4_153 --to 1e9 --step 1 >&3", "run xq4_153 --to 1e9 --step 1 >&3 2>&3",
        "run $P/guns/gosper-glider-gun.rle --to 1e6 -o - >&3"}) {
    // A second thread shows that the program is ready for signals.
    const ShellResult result = Script(
        "rm -f pipe.rle idle; mkfifo pipe.rle idle; exec 3<>idle; lifescope-cli " + command +
        " & pid=$!; until [ $(ls /proc/$pid/task | wc -l) -gt 1 ]; do sleep .02; done; sleep .3;"
        "kill $pid; timeout 20 tail --pid $pid -s .05 -f /dev/null || kill -KILL $pid; wait $pid");
    EXPECT_EQ(result.status, 128 + SIGTERM) << command << ": " << result.err;
  }
}

TEST_F(Cli, NamedPipesWorkOnceTheirPeerComes) {
  EXPECT_EQ(Script("mkfifo in.rle out.rle; cli convert in.rle out.rle & sleep .2; echo 3o! >in.rle;"
                   "sleep .2; tail -1 out.rle; wait")
                .out,
            "3o!\n");
}

TEST_F(Cli, WaitsForAnOutputThatDoesNotBlock) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(fcntl(ends[1], F_SETFL, O_NONBLOCK), 0);
  ASSERT_GT(fcntl(ends[1], F_SETPIPE_SZ, 4096), 0);
  int lines = 0;
  std::jthread slow_reader([&] {
    for (char byte = 0; read(ends[0], &byte, 1) == 1;) lines += int{byte == '\n'};
  });
  const ShellResult result = Script(absl::StrCat("cli run xq4_153 --to 5000 --step 1 >&", ends[1]));
  close(ends[1]);
  slow_reader.join();
  close(ends[0]);
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(lines, 5001);
}

TEST_F(Cli, APatternOnATerminalCarriesNoEscapeCodes) {
  WriteFile(folder / "p.rle", "#N \x1B[31mRed\n#O \x1B]0;title\a\n#C \xC2\x9B\x32J\no!");
  for (const std::string command : {"convert p.rle -", "run p.rle --to 0 -o -"}) {
    const std::string shown = Script("script -qec 'lifescope-cli " + command + "' /dev/null").out;
    EXPECT_THAT(shown, HasSubstr("#N \uFFFD[31mRed"));
    EXPECT_EQ(shown.find_first_of("\x1B\a\x9B"), std::string::npos) << command;
  }
  EXPECT_THAT(Script("cli convert p.rle - | cat").out, HasSubstr("#N \x1B[31mRed"));
}

TEST_F(Cli, ALongPipeIsSpooledWhereTmpdirSays) {
  const std::string pipe = "yes b | head -c 40M | cat - <(echo o!) | ";
  EXPECT_EQ(JsonOf(pipe + "cli info -")["population"], "1");
  EXPECT_THAT(Script(pipe + "TMPDIR=/nonexistent/folder cli info -").err,
              HasSubstr("/nonexistent/folder"));
}

TEST_F(Cli, TheDeepestPatternsWorkOnASmallStack) {
  // Under ThreadSanitizer, identify would run out of time.
  const std::string last = kThreadSanitized ? "cli info p.rle" : "cli identify p.rle";
  for (const std::string kibibytes : {"1024", "128"}) {
    const Json answer =
        JsonOf("ulimit -s " + kibibytes +
               "; set -e; cli run xq4_153 --to 10^1199 -o p.mc >&2; cli convert p.mc p.rle;"
               "cli render p.mc -o p.png;" +
               last);
    EXPECT_EQ(answer[kThreadSanitized ? "population" : "name"], kThreadSanitized ? "5" : "Glider");
  }
}

// Like strict overcommit, `ulimit -d` counts writable pages whether or not they are used.
TEST_F(Cli, OnlyTheMemoryInUseIsCommitted) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer cannot start under a limit on memory";
  EXPECT_EQ(
      JsonOf(
          "ulimit -d 200000; cli run $P/methuselahs/acorn.rle --to 1e9 --memory 8G")["population"],
      "633");
}

TEST_F(Cli, RunningOutOfMemoryAtAnyPointIsStatusThree) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer cannot start under a limit on memory";
  Universe universe = NewUniverse();
  Must(WritePatternFile(folder / "soup.mc.gz", ToSnapshot(universe, Random(1).Soup(300, 300))));
  for (const std::string command :
       {"run soup.mc.gz --to 3000 -o p.mc", "census soup.mc.gz --time-limit 2",
        "render soup.mc.gz -o p.gif --frames 3 --size 2000x2000"}) {
    std::set<int> statuses;
    for (int mebibytes = 3; mebibytes < 200 && !statuses.contains(0);
         mebibytes += 1 + mebibytes / 8) {
      const ShellResult result =
          Script(absl::StrCat("ulimit -d ", mebibytes << 10, "; cli ", command, " --memory 1G"));
      EXPECT_THAT(result.status, ::testing::AnyOf(0, 3))
          << command << " in " << mebibytes << ": " << result.err;
      statuses.insert(result.status);
    }
    EXPECT_THAT(statuses, ::testing::ElementsAre(0, 3)) << command;
  }
}

TEST_F(Cli, ANumberThatIsTooLongToSaveIsNamed) {
  if (kThreadSanitized) GTEST_SKIP() << "ThreadSanitizer takes minutes over so deep a recursion";
  const std::string far =
      "cli run xq4_153 --to 9e1199 -o p.mc >&2; cli run p.mc --to +9e1199 -o q.";
  EXPECT_THAT(Script(far + "mc").err, HasSubstr("the generation is past the limit"));
  WriteFile(folder / "edge.lif", "#Life 1.06\n" + std::string(1200, '9') + " 0\n");
  EXPECT_THAT(Script("cli run edge.lif --rule B1/S --to 1 -o p.lif").err,
              HasSubstr("the position is past the limit"));
}

}  // namespace
}  // namespace lifescope::testing

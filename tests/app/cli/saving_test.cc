// No failed save, and no signal, may lose a run's result or harm a file.

#include <unistd.h>

#include <csignal>

#include "app/cli/cli_fixture.h"

namespace lifescope::testing {
namespace {

using ::testing::HasSubstr;

// It never ends by itself. Its first report shows that it has begun.
constexpr const char* kEndlessRun =
    "lifescope-cli run $P/methuselahs/acorn.rle --rule Seeds --json --to 1e9 --step 1e9 --memory "
    "256 ";
constexpr const char* kOnceBegun = " >log & until [ -s log ]; do sleep .05; done; sleep .1;";

// The file that a message says the result is in.
std::string RescueIn(const std::string& message) {
  const std::string lead = "the result is in ";
  EXPECT_THAT(message, HasSubstr(lead));
  const size_t start = std::min(message.find(lead) + lead.size(), message.size());
  return message.substr(start, message.find('\n', start) - start);
}

TEST_F(Cli, ANameThatCannotBeWrittenIsRefusedBeforeTheRun) {
  WriteFile(folder / "file.rle", "o!");
  std::filesystem::permissions(folder / "file.rle", std::filesystem::perms::owner_all);
  std::filesystem::create_symlink("loop.rle", folder / "loop.rle");
  for (const auto& [name, cause] :
       std::map<std::string, std::string>{{std::string(300, 'n') + ".rle", "too long"},
                                          {"file.rle/out.rle", "Not a directory"},
                                          {"loop.rle", "symbolic links"},
                                          {"/proc/out.rle", "cannot write"}}) {
    const ShellResult result = Script("cli run xq4_153 --to 4 -o " + name);
    EXPECT_EQ(result.status, 1) << name;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(result.out, "") << name;
  }
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "loop.rle"));
}

TEST_F(Cli, AFailureOfAFileHasTheSystemsCause) {
  EXPECT_THAT(Script("cli info missing.rle").err, HasSubstr("No such file"));
  EXPECT_THAT(Script("cli info .").err, HasSubstr("Is a directory"));
  EXPECT_THAT(Script("cli info xs4_33 >/dev/full").err, HasSubstr("No space left"));
  EXPECT_THAT(Script("cli run xq4_153 --to 1e9 --step 1 | head -1").err, HasSubstr("Broken pipe"));
}

TEST_F(Cli, AResultThatCannotBeSavedGoesSomewhereElse) {
  const ShellResult result = Script(std::string("mkdir gone;") + kEndlessRun + "-o gone/p.rle" +
                                    kOnceBegun + "rmdir gone; kill $!; wait $!; tail -1 log");
  EXPECT_EQ(JsonOf("cli run --to +0 " + RescueIn(result.err)), Json::parse(result.out));

  const ShellResult full = Script("ln -s /dev/full full.rle; cli run xq4_153 --to 8 -o full.rle");
  EXPECT_EQ(full.status, 1);
  EXPECT_EQ(JsonOf("cli info " + RescueIn(full.err))["generation"], "8");
  EXPECT_EQ(Script("stat -c %a " + RescueIn(full.err)).out, "600\n");
}

TEST_F(Cli, AHangUpSavesUnlessItIsIgnored) {
  for (const auto& [signal, number] :
       std::map<std::string, int>{{"HUP", SIGHUP}, {"XCPU", SIGXCPU}}) {
    const ShellResult result =
        Script(kEndlessRun + ("-o " + signal + ".mc") + kOnceBegun + "kill -" + signal +
               " $!; wait $!; status=$?; tail -1 log; rm log; exit $status");
    EXPECT_EQ(result.status, 128 + number);
    EXPECT_EQ(JsonOf("cli run --to +0 " + signal + ".mc"), Json::parse(result.out));
  }

  // The pipe holds the run up until the signal has been sent.
  EXPECT_EQ(
      Script("set -o pipefail; (echo $BASHPID >pid; exec nohup lifescope-cli run xq4_153 --to 9999 "
             "--step 1) | { read; kill -HUP $(cat pid); cat >/dev/null; }")
          .status,
      0);
}

TEST_F(Cli, CtrlCSavesAndThenEndsAShellLoop) {
  WriteFile(folder / "loop", std::string("for i in 1 2; do ") + kEndlessRun + "-o p$i.mc; done");
  // With job control the loop has a group of its own, which gets the signal as from a terminal.
  EXPECT_EQ(Script(std::string("set -m; env --default-signal=INT bash loop") + kOnceBegun +
                   "kill -INT -$!; timeout 20 tail --pid $! -s .05 -f /dev/null || kill -KILL -$!;"
                   "ls *.mc")
                .out,
            "p1.mc\n");
}

TEST_F(Cli, AnIgnoredInterruptStaysIgnored) {
  EXPECT_EQ(Script("set -o pipefail; (trap '' INT; echo $BASHPID >pid; exec lifescope-cli run "
                   "xq4_153 --to 9999 "
                   "--step 1) | { read; kill -INT $(cat pid); cat >/dev/null; }")
                .status,
            0);
}

TEST_F(Cli, AFailedCheckpointWarnsOnceAndTheRunGoesOn) {
  const ShellResult result = Script(
      "ulimit -f 2; cli run $P/methuselahs/acorn.rle --rule Seeds --to 600 -o p.mc --checkpoint "
      "1e-6 --json");
  EXPECT_EQ(Json::parse(result.out)["generation"], "600");
  const size_t warning = result.err.find("checkpoint was not saved");
  EXPECT_NE(warning, std::string::npos) << result.err;
  EXPECT_EQ(result.err.rfind("checkpoint was not saved"), warning);
}

TEST_F(Cli, ASaveKeepsHardLinks) {
  WriteFile(folder / "a.rle", std::string(999, '#'));
  EXPECT_EQ(Script("ln a.rle b.rle; cli convert xs4_33 a.rle; cat b.rle; ls -A").out,
            "x = 2, y = 2, rule = B3/S23\n2o$2o!\na.rle\nb.rle\ntmp\n");
  EXPECT_EQ(Script("ulimit -f 1; ln a.rle c.lif;"
                   "cp a.rle before; cli convert $P/sir-robin.rle c.lif || cmp before b.rle")
                .status,
            0);
}

TEST_F(Cli, AKillInMidSaveLeavesNoLitter) {
  Universe universe = NewUniverse();
  Must(WritePatternFile(folder / "solid.mc", Must(universe.PaintRect({}, {0, 0, 5000, 5000}, 1))));
  EXPECT_EQ(Script("mkdir out; lifescope-cli convert solid.mc out/p.lif &"
                   "until [ $(awk '/wchar/ {print $2}' /proc/$!/io) -gt 100000 ]; do :; done;"
                   "kill -KILL $!; wait $!; echo $?; ls -A out")
                .out,
            "137\n");
}

// These need files of two users.
class CliAsRoot : public Cli {
 protected:
  void SetUp() override {
    if (geteuid() != 0) GTEST_SKIP() << "only root can act as another user";
    // The build may be in a folder that other users cannot enter.
    ASSERT_EQ(Script("chmod 755 .; chmod 1777 tmp; cp $(type -P lifescope-cli) program").status, 0);
  }

  static constexpr const char* kAsNobody =
      "setpriv --reuid 65534 --regid 65534 --clear-groups ./program ";
};

TEST_F(CliAsRoot, ASaveKeepsTheOwnerAndGroup) {
  EXPECT_EQ(
      Script("echo o! >p.rle; chown 1234:5678 p.rle; chmod 640 p.rle; cli convert xs4_33 p.rle;"
             "stat -c %u:%g:%a p.rle")
          .out,
      "1234:5678:640\n");
}

TEST_F(CliAsRoot, AnotherUsersWritableFileIsSavedInAnyFolder) {
  for (const std::string mode : {"777", "1777", "555"}) {
    const ShellResult result = Script(
        "mkdir " + mode + "; echo o! >" + mode + "/p.rle; chmod 666 " + mode + "/p.rle; chmod " +
        mode + " " + mode + ";" + kAsNobody + "run xs4_33 --to 0 -o " + mode + "/p.rle >&2; cd " +
        mode + "; stat -c %u p.rle; tail -1 p.rle; ls -A . ../tmp");
    EXPECT_EQ(result.out, "0\n2o$2o!\n.:\np.rle\n\n../tmp:\n") << mode << ": " << result.err;
  }
}

TEST_F(CliAsRoot, ABindMountedFileIsSaved) {
  if (Script("touch real.rle p.rle; unshare -m mount --bind real.rle p.rle").status != 0) {
    GTEST_SKIP() << "mounting is not allowed here";
  }
  const ShellResult result = Script(
      "unshare -m sh -c 'mount --bind real.rle p.rle; lifescope-cli run xs4_33 --to 0 -o p.rle'");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(ReadFile(folder / "real.rle"), HasSubstr("2o$2o!"));
}

}  // namespace
}  // namespace lifescope::testing

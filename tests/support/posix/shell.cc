#include <sys/wait.h>

#include <cstdlib>

#include "support/helpers.h"

namespace lifescope::testing {

void SetVariable(const std::string& name, const std::optional<std::string>& value) {
  value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
}

ShellResult Shell(const std::string& command) {
  const TemporaryFolder folder;
  WriteFile(folder / "script", command);
  const int status = std::system(
      ("bash " + folder / "script" + " </dev/null >" + folder / "out" + " 2>" + folder / "err")
          .c_str());
  return {WEXITSTATUS(status), ReadFile(folder / "out"), ReadFile(folder / "err")};
}

}  // namespace lifescope::testing

// This is a file of its own, so that the command line does not load the library of windows.

#include "base/platform.h"
#include "base/windows/win32.h"

namespace lifescope::platform {

// On a thread of its own, so that the failed program's windows get no more events meanwhile.
void ShowLastWords(std::string_view text) {
  const auto show = [text] {
    MessageBoxW(nullptr, ToUtf16(text).c_str(), L"Lifescope", MB_ICONERROR | MB_SETFOREGROUND);
  };
  if (!Thread::Start(show, size_t{1} << 20).ok()) show();
}

}  // namespace lifescope::platform

#include "base/portable.h"

#include "absl/strings/str_cat.h"
#include "base/compiler.h"
#include "base/path_text.h"
#include "base/status.h"
#include "base/text.h"

namespace lifescope::platform {
namespace {

size_t StackLeft() {
  constexpr size_t kCautiousGuess = size_t{256} << 10;
  thread_local const uintptr_t end = StackEnd();
  [[maybe_unused]] const char on_stack = 0;
  return end == 0 ? kCautiousGuess : LIFESCOPE_STACK_ADDRESS(on_stack) - end;
}

}  // namespace

absl::Status ThreadRefused() {
  return absl::ResourceExhaustedError("out of memory: the system refused to start a thread");
}

absl::Status WithStack(size_t bytes, absl::FunctionRef<absl::Status()> work) {
  if (StackLeft() >= bytes) return work();
  absl::Status status;
  // The thread is a temporary, so it has ended by the next line.
  RETURN_IF_ERROR(absl::Status(Thread::Start([&] { status = CatchingBadAlloc(work); }).status()));
  return status;
}

File::File(Handle handle, bool owned)
    : handle_(handle), owned_(owned), regular_(Size().has_value()) {}

File::File(File&& other) noexcept
    : handle_(other.handle_),
      owned_(std::exchange(other.owned_, false)),
      regular_(other.regular_),
      given_up_(other.given_up_) {}

File& File::operator=(File&& other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(owned_, other.owned_);
  std::swap(regular_, other.regular_);
  std::swap(given_up_, other.given_up_);
  return *this;
}

absl::Status CopyContent(const File& from, const File& to, std::span<char> buffer) {
  uint64_t size = 0;
  for (size_t count = buffer.size(); count == buffer.size(); size += count) {
    ASSIGN_OR_RETURN(count, from.ReadAt(size, buffer));
    RETURN_IF_ERROR(to.WriteAt(size, {buffer.data(), count}));
  }
  return absl::OkStatus();
}

absl::Status WithPlaceOfContent(const absl::Status& failure, const std::filesystem::path& draft) {
  return {failure.code(), absl::StrCat(failure.message(), "; the new content is in ",
                                       Printable(PathToUtf8(draft)))};
}

}  // namespace lifescope::platform

#include "workspace/command.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace lifescope {
namespace {

constexpr const char* kNeedsPayload = "lifescope/needs";

}  // namespace

absl::StatusOr<Values> Command::Complete(Values given) const {
  const auto fault = [this](const auto&... words) {
    return absl::InvalidArgumentError(absl::StrCat(name, ": ", words...));
  };
  for (const auto& [argument, value] : given) {
    if (std::ranges::count(parameters, argument, &Parameter::name) == 0)
      return fault("there is no argument ", Quoted(argument));
  }
  for (const auto& [argument, usual, range, required] : parameters) {
    if (required && !given.contains(argument)) return fault(argument, " is missing");
    if (given.try_emplace(argument, usual).first->second.index() != usual.index())
      return fault(argument, " must be ", std::array{"a flag", "a number", "text"}[usual.index()]);
    if (range && (given.Number(argument) < range->first || given.Number(argument) > range->second))
      return fault(argument, " must be from ", range->first, " to ", range->second);
  }
  return given;
}

absl::Status Needs(const std::string& argument, const std::string& why) {
  absl::Status status = absl::FailedPreconditionError(why);
  status.SetPayload(kNeedsPayload, absl::Cord(argument));
  return status;
}

std::string NeededArgument(const absl::Status& status) {
  return std::string(status.GetPayload(kNeedsPayload).value_or(absl::Cord()));
}

}  // namespace lifescope

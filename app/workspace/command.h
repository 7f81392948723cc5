#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "base/numbers.h"
#include "lifescope/geometry.h"

namespace lifescope {

// A command's arguments, or its results, by name.
class Values : public std::map<std::string, std::variant<bool, BigInt, std::string>> {
 public:
  using map::map;

  bool Flag(const std::string& name) const { return std::get<bool>(at(name)); }
  const BigInt& Number(const std::string& name) const { return std::get<BigInt>(at(name)); }
  int Int(const std::string& name) const { return Narrow<int>(Number(name)); }
  const std::string& Text(const std::string& name) const { return std::get<std::string>(at(name)); }
  Point Cell() const { return {Number("x"), Number("y")}; }
};

using Reply = std::function<void(const absl::StatusOr<Values>&)>;

struct Parameter {
  static Parameter Number(const std::string& name) { return {name, BigInt(), {}, true}; }
  static Parameter Text(const std::string& name) { return {name, std::string(), {}, true}; }

  std::string name;
  Values::mapped_type usual;  // It gives the type, and the value if the argument is left out.
  std::optional<std::pair<int, int>> range = {};
  bool required = false;
};

struct Command {
  // `given` with what was left out, or InvalidArgument.
  absl::StatusOr<Values> Complete(Values given) const;

  std::string name;  // Stable, as in "run.step". Menus, settings, scripts and tests use it.
  std::string help;
  // It ends with Document::Answer or Refuse, now or after its jobs; or else with no results.
  std::function<void(const Values&)> body;
  std::vector<Parameter> parameters = {};
};

// The failure of a command that would go ahead if it were given `argument`. A window asks for that.
absl::Status Needs(const std::string& argument, const std::string& why);
// Empty if `status` is not of that kind.
std::string NeededArgument(const absl::Status& status);

}  // namespace lifescope

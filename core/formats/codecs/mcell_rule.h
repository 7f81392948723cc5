#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace lifescope {

// What an MCell file's keywords say about its rule.
struct MCellRule {
  // Whether a long #RULE goes on in the next #RULE line.
  bool HasLongNotation() const;
  // As Rule::Parse reads it.
  absl::StatusOr<std::string> Spelling() const;

  std::string game = "Life";
  std::string notation;  // MCell's own.
  std::string golly_name;
  bool golly_name_is_first = false;
  std::string board;
  bool wraps = false;
};

}  // namespace lifescope

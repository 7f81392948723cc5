#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace lifescope {

// Half of the memory that this process may use, and less under an address-space limit.
size_t DefaultMemoryBudget();

// The processors that this process may run on.
int AvailableCores();

// The tightest memory limit on this process's control group and its ancestors. `root` stands for
// the file system's root.
std::optional<size_t> ControlGroupMemoryLimit(const std::filesystem::path& root = "/");

}  // namespace lifescope

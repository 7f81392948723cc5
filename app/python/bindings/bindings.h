#pragma once

// The parts of lifescope._core. lifescope/_core.pyi gives their types, and the Python beside it
// checks arguments and makes the public names.

#include <stop_token>

#include "lifescope/universe.h"
#include "lifescope/words.h"
#include "python/bindings/job.h"

namespace lifescope::python {

void BindValues(py::module_& module);
void BindCellLists(py::module_& module);
void BindEdits(py::module_& module);
void BindFiles(py::module_& module);
void BindPictures(py::module_& module);
void BindAnalysis(py::module_& module);
void BindSearches(py::module_& module);
void BindQuestions(py::module_& module);

// The fields of an ObjectCount but its example, and the key that tells its kind from any other.
py::dict ObjectToPython(const ObjectKind& kind, uint64_t count);

// For a class whose objects only C++ makes. Otherwise `__new__` would give one that is unbuilt.
inline py::custom_type_setup NoConstructor() {
  return py::custom_type_setup(
      [](PyHeapTypeObject* type) { type->ht_type.tp_flags |= Py_TPFLAGS_DISALLOW_INSTANTIATION; });
}

// `part` in the rule of `pattern`. It keeps any cells that are off the grid, since it may yet be
// moved. Under a rule with phases it goes on a generation if the two are out of phase.
absl::StatusOr<Snapshot> FitToJoin(Universe& universe, const Snapshot& part,
                                   const Snapshot& pattern, const std::stop_token& stop);

}  // namespace lifescope::python

#include "base/numbers.h"
#include "python/bindings/bindings.h"
#include "python/bindings/universes.h"

namespace lifescope::python {
namespace {

void BindJob(py::module_& module) {
  py::class_<Job>(module, "Job", NoConstructor())
      .def("was_brief", &Job::was_brief)
      .def("wait", &Job::Wait)
      .def("stop", &Job::Stop)
      .def("progress", &Job::progress)
      .def("failure", &Job::Failure)
      .def("result", &Job::Result);
  Py_AtExit(&Job::StopAll);
  module.def("after_fork", [] {
    Job::ForgetAll();
    Universes::StartAfresh();
  });
}

void BindSettings(py::module_& module) {
  module.def("parse_memory_size", [](const std::string& text) {
    return StartJob(Length::kBrief, [=](const Job::Context&) { return ParseMemorySize(text); });
  });
  module.def("configure", [](std::optional<size_t> bytes, std::optional<int> threads) {
    return StartJob(Length::kUnknown, [=](const Job::Context& context) {
      return Universes::OfThisProcess().Configure(context.universe, bytes, threads, context.stop);
    });
  });
  module.def("resources", [] {
    using Figures = std::tuple<size_t, size_t, int>;
    return StartJob(Length::kBrief, [](const Job::Context&) -> absl::StatusOr<Figures> {
      Universes& all = Universes::OfThisProcess();
      return Figures(all.memory_used(), all.memory_budget(), all.threads());
    });
  });
  module.def("release_memory", [] {
    return StartJob(Length::kUnknown, [](const Job::Context& context) {
      return Universes::OfThisProcess().ReleaseMemory(context.universe, context.stop);
    });
  });
  module.def("startup_warnings", [] {
    const std::span<const std::string> warnings = Universe::StartupWarnings();
    return std::vector(warnings.begin(), warnings.end());
  });
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming,bugprone-reserved-identifier): Python's names.
PYBIND11_MODULE(_core, module) {
  module.attr("VERSION") = LIFESCOPE_VERSION;
  module.def("short_form", [](const BigInt& value) { return ShortForm(value); });
  BindJob(module);
  BindSettings(module);
  BindValues(module);
  BindCellLists(module);
  BindEdits(module);
  BindFiles(module);
  BindPictures(module);
  BindAnalysis(module);
  BindSearches(module);
  BindQuestions(module);
}

}  // namespace lifescope::python

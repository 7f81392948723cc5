#pragma once

// How core's values look in Python: a BigInt is an int, and a Point and a Rect are tuples.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>

#include "lifescope/geometry.h"

namespace lifescope::python {

namespace py = pybind11;

// `integer` must be an int. Throws OverflowError past the most bits that core computes with.
BigInt FromPython(const py::handle& integer);
py::object ToPython(const BigInt& value);

}  // namespace lifescope::python

namespace pybind11::detail {

template <>
struct type_caster<lifescope::BigInt> {
  PYBIND11_TYPE_CASTER(lifescope::BigInt, const_name("int"));

  // It takes NumPy's integers too. For anything else, Python's own TypeError names the type.
  bool load(handle source, bool /*convert*/) {
    const auto integer = reinterpret_steal<object>(PyNumber_Index(source.ptr()));
    if (!integer) throw error_already_set();
    value = lifescope::python::FromPython(integer);
    return true;
  }
  static handle cast(const lifescope::BigInt& source, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return lifescope::python::ToPython(source).release();
  }
};

template <>
struct type_caster<lifescope::Point> {
  PYBIND11_TYPE_CASTER(lifescope::Point, const_name("tuple[int, int]"));

  bool load(handle source, bool convert) {
    make_caster<std::array<lifescope::BigInt, 2>> parts;
    if (!parts.load(source, convert)) throw type_error("a cell must be a pair of integers, (x, y)");
    const auto& [x, y] = cast_op<std::array<lifescope::BigInt, 2>&>(parts);
    value = {x, y};
    return true;
  }
  static handle cast(const lifescope::Point& source, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return make_tuple(source.x, source.y).release();
  }
};

template <>
struct type_caster<lifescope::Rect> {
  PYBIND11_TYPE_CASTER(lifescope::Rect, const_name("tuple[int, int, int, int]"));

  bool load(handle source, bool convert) {
    make_caster<std::array<lifescope::BigInt, 4>> parts;
    if (!parts.load(source, convert)) throw type_error("an area must be (x, y, width, height)");
    const auto& [x, y, width, height] = cast_op<std::array<lifescope::BigInt, 4>&>(parts);
    if (width < 0 || height < 0) throw value_error("a width or a height cannot be negative");
    value = {x, y, width, height};
    return true;
  }
  static handle cast(const lifescope::Rect& source, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return make_tuple(source.x, source.y, source.width, source.height).release();
  }
};

}  // namespace pybind11::detail

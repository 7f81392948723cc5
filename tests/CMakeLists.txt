list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR})
find_package(GMP REQUIRED)  # BigInt is checked against it.
find_package(GTest REQUIRED)
find_package(LibZip REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)
set(GOLLY_PATTERNS /usr/share/golly/Patterns CACHE PATH "Golly's pattern collection")

add_compile_options(${QUICK_COMPILATION} ${NO_POINTER_CHECKS})
# Unlike the programs, tests may include core's private headers.
include_directories(. ../core ${PROJECT_BINARY_DIR}/core)

# Files in a folder that is named for one kind of system are only for that.
function(keep_for_this_system list)
  if(WIN32)
    list(FILTER ${list} EXCLUDE REGEX "/posix/[^/]*$")
    set(own ${${list}})
    list(FILTER own INCLUDE REGEX "/windows/[^/]*$")
    set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                COMPILE_DEFINITIONS "NOMINMAX;WIN32_LEAN_AND_MEAN")
  else()
    list(FILTER ${list} EXCLUDE REGEX "/windows/[^/]*$")
  endif()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE support CONFIGURE_DEPENDS support/*.cc)
keep_for_this_system(support)
# It replaces operator new, which in a suite with Qt would hide Qt's calls from tsan.supp.
list(FILTER support EXCLUDE REGEX failing_allocation)
add_library(test_support STATIC ${support})
target_compile_options(test_support PRIVATE ${LIGHT_OPTIMISATION})  # It has the naive model.
set_target_properties(test_support PROPERTIES UNITY_BUILD ON)
target_link_libraries(test_support PUBLIC lifescope_support GTest::gmock GTest::gtest PRIVATE ZLIB::ZLIB)
target_compile_definitions(test_support
  PRIVATE LIFESCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PUBLIC LIFESCOPE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
         LIFESCOPE_GOLLY_PATTERNS="${GOLLY_PATTERNS}")

function(add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "SOURCES;LIBRARIES;HEADERS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${suite_SOURCES})
  keep_for_this_system(sources)
  add_executable(${name}_tests ${sources})
  share_headers(${name}_tests <gmock/gmock.h> ${suite_HEADERS})
  target_link_libraries(${name}_tests PRIVATE test_support ${suite_LIBRARIES})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

add_suite(core SOURCES core/*.cc fuzz/targets.cc fuzz/posix/replay_test.cc support/failing_allocation.cc
               LIBRARIES GMP::gmp GTest::gtest_main LibZip::zip)
# The other suites need a shell, or a desktop.
if(WIN32)
  target_link_options(core_tests PRIVATE ${SELF_CONTAINED})
  include(Pictures)
  add_windows_resources(core_tests "Lifescope's tests")
  return()
endif()

add_suite(workspace SOURCES app/workspace/*.cc support/failing_allocation.cc
                    LIBRARIES lifescope_workspace GTest::gtest_main)
target_link_options(core_tests PRIVATE ${OWN_OPERATOR_NEW})
target_link_options(workspace_tests PRIVATE ${OWN_OPERATOR_NEW})
add_suite(golly SOURCES golly/*.cc LIBRARIES GTest::gtest_main)

if(LIFESCOPE_CLI)
  find_package(nlohmann_json REQUIRED)
  add_suite(cli SOURCES app/cli/*.cc LIBRARIES GTest::gtest_main nlohmann_json::nlohmann_json)
  add_dependencies(cli_tests lifescope-cli)
endif()

if(LIFESCOPE_VIEWER)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  add_suite(viewer SOURCES app/viewer/*.cc LIBRARIES lifescope_viewer Qt6::Test HEADERS <QtWidgets>)
  if(LIFESCOPE_PYTHON)
    find_package(Python REQUIRED COMPONENTS Interpreter)
    set(python_command "env ${SANITIZER_FOR_PYTHON} ${Python_EXECUTABLE} -B")
    add_dependencies(viewer_tests lifescope_python)
  endif()
  target_compile_definitions(viewer_tests PRIVATE LIFESCOPE_PYTHON_COMMAND="${python_command}")
  add_executable(frame_bench bench/frame_bench.cc)
  target_link_libraries(frame_bench PRIVATE lifescope_viewer)
endif()

if(LIFESCOPE_CLI AND LIFESCOPE_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  file(GLOB files CONFIGURE_DEPENDS app/python/test_*.py)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME Python.${name} COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(Python.${name} PROPERTIES LABELS python COST 20 TIMEOUT 600 ENVIRONMENT
                         "PYTHONPATH=${PROJECT_BINARY_DIR}/python;LIFESCOPE_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};${SANITIZER_FOR_PYTHON}")
  endforeach()
endif()

# ThreadSanitizer runs every test that is not labelled no_threads. `./dev sanitize` writes this file,
# which gives that label to the tests of core that it has just seen start none.
file(TOUCH ${PROJECT_BINARY_DIR}/no_threads.cmake)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${PROJECT_BINARY_DIR}/no_threads.cmake)
add_test(NAME Packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/systems/packages_test.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(Packages PROPERTIES LABELS no_threads)
if(NOT MSVC)
  add_test(NAME Prefetch COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/systems/prefetch_test.sh ${CMAKE_CXX_COMPILER}
                                 ${PROJECT_SOURCE_DIR})
  set_tests_properties(Prefetch PROPERTIES LABELS no_threads)
endif()

if(LIFESCOPE_CLI AND LIFESCOPE_VIEWER)
  add_test(NAME RealWindow
           COMMAND xvfb-run -a -s "-screen 0 1280x800x24"
                   ${CMAKE_CURRENT_SOURCE_DIR}/app/real_window_test.sh
                   ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${PROJECT_SOURCE_DIR}/patterns)
  add_test(NAME Install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR}
                                ${PROJECT_SOURCE_DIR})
  set_tests_properties(RealWindow Install PROPERTIES COST 40 TIMEOUT 600)
  set_tests_properties(Install PROPERTIES ENVIRONMENT "${SANITIZER_FOR_USERS}")
endif()

# Install builds this as a user would; this lets the linter see it.
add_executable(example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/example/example.cc)
target_link_libraries(example PRIVATE Lifescope::core)

# It links only in the fuzz preset, but the other presets can still check its source.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer_main.cc fuzz/targets.cc)
target_link_libraries(fuzzer PRIVATE lifescope_support)
target_link_options(fuzzer PRIVATE ${FUZZER_LINKING})

cmake_minimum_required(VERSION 3.22)
project(Lifescope VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Explorer for Conway's Game of Life on an unbounded grid")

# A project that embeds Lifescope gets the library alone, and needs no Qt.
option(LIFESCOPE_CLI "Build lifescope-cli" ${PROJECT_IS_TOP_LEVEL})
option(LIFESCOPE_VIEWER "Build the Qt viewer" ${PROJECT_IS_TOP_LEVEL})
option(LIFESCOPE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LIFESCOPE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wimplicit-fallthrough
                      -Wno-missing-field-initializers $<$<BOOL:${LIFESCOPE_WERROR}>:-Werror>)
  # GCC 12 sees overlaps in std::string's operator+ that are not there (GCC bug 105329).
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  find_program(CCACHE ccache)
  if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  endif()
endif()

include(GNUInstallDirs)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

add_subdirectory(core)
if(LIFESCOPE_CLI)
  add_subdirectory(app/cli)
endif()
if(LIFESCOPE_VIEWER)
  add_subdirectory(app/viewer)
endif()
if(LIFESCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

find_package(absl REQUIRED)
if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()
find_package(Boost REQUIRED)
find_package(CaDiCaL REQUIRED)
find_package(hwy REQUIRED)
find_package(LibMd REQUIRED)
find_package(LibZip REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(ZLIB REQUIRED)

include(StaticAbseil)
if(PROJECT_IS_TOP_LEVEL)
  import_static_abseil()
endif()
include(EmbedFiles)
embed_files(${PROJECT_SOURCE_DIR}/patterns *.rle LibraryFile ${CMAKE_CURRENT_BINARY_DIR}/library_files.inc)
embed_files(${PROJECT_SOURCE_DIR}/resources/rules *.rule OwnRuleFile ${CMAKE_CURRENT_BINARY_DIR}/rule_files.inc)
embed_files(${PROJECT_SOURCE_DIR}/resources/rules names.tsv OwnRuleFile ${CMAKE_CURRENT_BINARY_DIR}/rule_names.inc)
embed_files(${PROJECT_SOURCE_DIR}/resources font.txt LibraryFile ${CMAKE_CURRENT_BINARY_DIR}/font.inc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX /base/posix/)
  file(GLOB windows_sources CONFIGURE_DEPENDS base/windows/*.cc)
  # windows.h defines `near`, `far` and hundreds of other names, which must not reach the other files.
  set_source_files_properties(${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_DEFINITIONS "NOMINMAX;WIN32_LEAN_AND_MEAN")
else()
  list(FILTER sources EXCLUDE REGEX /base/windows/)
endif()
# These need libpng and giflib, which a user of the rest should not have to install.
set(export_sources ${CMAKE_CURRENT_SOURCE_DIR}/render/encoders.cc ${CMAKE_CURRENT_SOURCE_DIR}/render/export.cc)
list(REMOVE_ITEM sources ${export_sources})
add_library(lifescope_core STATIC ${sources})
add_library(Lifescope::core ALIAS lifescope_core)
set_target_properties(lifescope_core PROPERTIES OUTPUT_NAME lifescope EXPORT_NAME core
                                                POSITION_INDEPENDENT_CODE ON)
target_compile_features(lifescope_core PUBLIC cxx_std_20)
target_compile_options(lifescope_core PUBLIC ${STOP_TOKEN_SUPPORT} PRIVATE ${FAST_SHARED_CODE} ${SAFE_VECTOR_SPILLS})
target_include_directories(lifescope_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE . base/include ${CMAKE_CURRENT_BINARY_DIR})
abseil_libraries(public_libraries status statusor)
abseil_libraries(internal_libraries cleanup flat_hash_map flat_hash_set function_ref inlined_vector
                 str_format strings)
target_link_libraries(lifescope_core
  PUBLIC ${public_libraries} Threads::Threads
  PRIVATE ${internal_libraries} CaDiCaL::cadical hwy::hwy LibMd::md LibZip::zip ZLIB::ZLIB
          $<$<PLATFORM_ID:Windows>:advapi32>
          $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:utf8::cpp>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(LIFESCOPE_QUICK_REBUILDS)
  share_headers(lifescope_core <absl/container/flat_hash_map.h> <absl/strings/str_cat.h>)
endif()
# Highway includes these files from themselves, which a unity build would repeat with all their
# neighbours.
set_source_files_properties(kernels/kernel.cc kernels/byte_kernel.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                       COMPILE_OPTIONS "${VECTORS_IN_REGISTERS}")
set_property(SOURCE kernels/kernel.cc APPEND PROPERTY COMPILE_OPTIONS ${UNWATCHED_FOR_RACES})

if(LIFESCOPE_CLI OR LIFESCOPE_PYTHON OR LIFESCOPE_VIEWER OR LIFESCOPE_TESTS)
  find_package(GIF REQUIRED)
  find_package(PNG REQUIRED)
  add_library(lifescope_export STATIC ${export_sources})
  add_library(Lifescope::export ALIAS lifescope_export)
  set_target_properties(lifescope_export PROPERTIES EXPORT_NAME export POSITION_INDEPENDENT_CODE ON)
  target_include_directories(lifescope_export PRIVATE . base/include)
  target_link_libraries(lifescope_export PUBLIC lifescope_core PRIVATE GIF::GIF PNG::PNG)

  # What our own programs get: the public headers, and the utilities that they share with core.
  add_library(lifescope_support INTERFACE)
  target_include_directories(lifescope_support INTERFACE base/include)
  target_link_libraries(lifescope_support INTERFACE lifescope_export ${internal_libraries})
endif()

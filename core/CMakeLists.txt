find_package(absl REQUIRED)
find_package(GMP REQUIRED)
find_package(hwy REQUIRED)
find_package(LibZip REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

include(StaticAbseil)
if(PROJECT_IS_TOP_LEVEL)
  import_static_abseil()
endif()
include(EmbedLibrary)
embed_library(${PROJECT_SOURCE_DIR}/patterns ${CMAKE_CURRENT_BINARY_DIR}/library_files.inc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cc rules/*.cc store/*.cc tree/*.cc engine/*.cc
                                            formats/*.cc analysis/*.cc soups/*.cc render/*.cc)
# These need libpng and giflib, which a user of the library should not have to install.
set(export_sources ${CMAKE_CURRENT_SOURCE_DIR}/render/encoders.cc ${CMAKE_CURRENT_SOURCE_DIR}/render/export.cc)
list(REMOVE_ITEM sources ${export_sources})
add_library(lifescope_core STATIC ${sources})
add_library(Lifescope::core ALIAS lifescope_core)
set_target_properties(lifescope_core PROPERTIES OUTPUT_NAME lifescope EXPORT_NAME core
                                                POSITION_INDEPENDENT_CODE ON)
target_compile_features(lifescope_core PUBLIC cxx_std_20)
target_compile_options(lifescope_core PUBLIC ${STOP_TOKEN_SUPPORT} PRIVATE ${FAST_SHARED_CODE})
target_include_directories(lifescope_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
abseil_libraries(public_libraries status statusor)
abseil_libraries(internal_libraries cleanup flat_hash_map flat_hash_set function_ref inlined_vector
                 str_format strings)
target_link_libraries(lifescope_core
  PUBLIC ${public_libraries} GMP::gmp Threads::Threads
  PRIVATE ${internal_libraries} hwy::hwy LibZip::zip ZLIB::ZLIB)
# Highway includes these files from themselves, which a unity build would repeat with all their
# neighbours.
set_source_files_properties(engine/kernels/kernel.cc engine/kernels/byte_kernel.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                       COMPILE_OPTIONS "${VECTORS_IN_REGISTERS}")
set_property(SOURCE engine/kernels/kernel.cc APPEND PROPERTY COMPILE_OPTIONS ${UNWATCHED_FOR_RACES})

# For the project's own programs and tests: picture export, and the path to core's private headers.
if(LIFESCOPE_CLI OR LIFESCOPE_PYTHON OR LIFESCOPE_VIEWER OR LIFESCOPE_TESTS)
  find_package(GIF REQUIRED)
  find_package(PNG REQUIRED)
  add_library(lifescope_internal STATIC ${export_sources})
  set_target_properties(lifescope_internal PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(lifescope_internal PUBLIC .)
  target_link_libraries(lifescope_internal PUBLIC lifescope_core ${internal_libraries}
                                           PRIVATE GIF::GIF PNG::PNG)
endif()

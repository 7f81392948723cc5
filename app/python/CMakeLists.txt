find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.9 CONFIG REQUIRED)

# The package is put together in python/ of the build folder, from where it can be imported.
set(package ${PROJECT_BINARY_DIR}/python/lifescope)
file(GLOB sources CONFIGURE_DEPENDS bindings/*.cc)
pybind11_add_module(lifescope_python NO_EXTRAS ${sources})
# The headers of pybind11 are most of the time to compile.
set_target_properties(lifescope_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                                                  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(lifescope_python PRIVATE ..)
target_compile_definitions(lifescope_python PRIVATE LIFESCOPE_VERSION="${PROJECT_VERSION}")
target_compile_options(lifescope_python PRIVATE ${QUICK_COMPILATION})
target_link_libraries(lifescope_python PRIVATE lifescope_support)
target_link_options(lifescope_python PRIVATE ${HIDE_LINKED_ARCHIVES} ${SELF_CONTAINED})

if(SKBUILD)
  install(TARGETS lifescope_python DESTINATION lifescope COMPONENT python)
else()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lifescope lifescope/*.py lifescope/*.pyi)
  foreach(file IN LISTS files ITEMS py.typed)
    configure_file(lifescope/${file} ${package}/${file} COPYONLY)
  endforeach()
  # The viewer looks for it here, to run scripts.
  install(DIRECTORY ${package} DESTINATION lib/python3/dist-packages USE_SOURCE_PERMISSIONS
          PATTERN __pycache__ EXCLUDE PATTERN _core.*.so EXCLUDE)
  install(TARGETS lifescope_python DESTINATION lib/python3/dist-packages/lifescope)
endif()

find_package(Qt6 6.2 REQUIRED COMPONENTS DBus Svg Widgets)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(lifescope_viewer STATIC ${sources})
set_target_properties(lifescope_viewer PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
share_headers(lifescope_viewer <QtWidgets>)
target_compile_options(lifescope_viewer PRIVATE ${QUICK_COMPILATION} ${NO_POINTER_CHECKS})
target_include_directories(lifescope_viewer PUBLIC ..)
target_compile_definitions(lifescope_viewer PUBLIC QT_NO_KEYWORDS LIFESCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(lifescope_viewer PUBLIC lifescope_workspace Qt6::DBus Qt6::Svg Qt6::Widgets)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(lifescope_viewer resources PREFIX / BASE ${resources}
                 FILES ${icons} ${resources}/lifescope.svg ${resources}/style.qss)

qt_add_resources(lifescope_viewer python PREFIX / BASE scripts FILES scripts/start_python.py)
file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/scripts/*.py)
foreach(example IN LISTS examples)
  configure_file(${PROJECT_SOURCE_DIR}/${example} ${PROJECT_BINARY_DIR}/share/lifescope/${example} COPYONLY)
endforeach()
if(LIFESCOPE_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
endif()
target_compile_definitions(lifescope_viewer PRIVATE LIFESCOPE_PYTHON_OF_MODULE="$<$<BOOL:${LIFESCOPE_PYTHON}>:${Python_EXECUTABLE}>")

add_executable(lifescope main.cc)
target_link_libraries(lifescope PRIVATE lifescope_viewer)
if(LIFESCOPE_PYTHON)
  add_dependencies(lifescope lifescope_python)
endif()

# What clang-tidy needs to exist.
add_custom_target(generated_sources DEPENDS lifescope_viewer_autogen)

find_package(Qt6 6.2 REQUIRED COMPONENTS DBus Svg Widgets)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(lifescope_viewer STATIC ${sources})
set_target_properties(lifescope_viewer PROPERTIES AUTOMOC ON)
share_headers(lifescope_viewer <QtWidgets>)
target_compile_options(lifescope_viewer PRIVATE ${QUICK_COMPILATION})
target_include_directories(lifescope_viewer PUBLIC ..)
target_compile_definitions(lifescope_viewer PUBLIC QT_NO_KEYWORDS LIFESCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(lifescope_viewer PUBLIC lifescope_workspace Qt6::DBus Qt6::Svg Qt6::Widgets)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(lifescope_viewer resources PREFIX / BASE ${resources}
                 FILES ${icons} ${resources}/lifescope.svg ${resources}/style.qss)

add_executable(lifescope main.cc)
target_link_libraries(lifescope PRIVATE lifescope_viewer)

# What clang-tidy needs to exist.
add_custom_target(generated_sources DEPENDS lifescope_viewer_autogen)

# All of the viewer that needs no Qt.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ../editing/*.cc ../documents/*.cc *.cc)
add_library(lifescope_workspace STATIC ${sources})
share_headers(lifescope_workspace)
target_compile_options(lifescope_workspace PRIVATE ${QUICK_COMPILATION} ${NO_POINTER_CHECKS})
target_include_directories(lifescope_workspace PUBLIC ..)
target_link_libraries(lifescope_workspace PUBLIC lifescope_support)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(lifescope-cli ${sources})
target_include_directories(lifescope-cli PRIVATE ..)
target_compile_definitions(lifescope-cli PRIVATE LIFESCOPE_VERSION="${PROJECT_VERSION}")
target_compile_options(lifescope-cli PRIVATE ${QUICK_COMPILATION})
target_link_libraries(lifescope-cli PRIVATE lifescope_support CLI11::CLI11
                                            nlohmann_json::nlohmann_json)

cmake_minimum_required(VERSION 3.22)
project(example CXX)

# Either of these gives the target Lifescope::core.
if(LIFESCOPE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Lifescope GIT_REPOSITORY ${LIFESCOPE_GIT_URL} GIT_TAG ${LIFESCOPE_GIT_TAG})
  FetchContent_MakeAvailable(Lifescope)
else()
  find_package(Lifescope 1.0 REQUIRED)
endif()

add_executable(example example.cc)
target_link_libraries(example PRIVATE Lifescope::core)

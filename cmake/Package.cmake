# The .deb, or on macOS a disk image. tools/windows.sh packages for Windows.
if(APPLE)
  set(CPACK_GENERATOR DragNDrop)
  include(CPack)
  return()
endif()

set(LIFESCOPE_CONTACT "Lifescope maintainers <maintainers@lifescope.example>" CACHE STRING
    "The maintainer that the package names. The default address is a placeholder.")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lifescope)
set(CPACK_PACKAGE_CONTACT "${LIFESCOPE_CONTACT}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)  # The programs of "games" must be in /usr/games.
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A viewer, a command line and a C++ library on a Hashlife core.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3, python3-numpy, qt6-wayland, qt6-svg-plugins | libqt6svg6 (<< 6.6)")
# What a program that links the library needs.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libabsl-dev, libcadical-dev, libhwy-dev, libmd-dev, libzip-dev, zlib1g-dev")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake)
include(CPack)

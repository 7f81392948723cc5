# Defines LibZip::zip. Debian's own CMake package for libzip fails unless its tools are installed too.
find_path(LibZip_INCLUDE_DIR zip.h)
find_library(LibZip_LIBRARY zip)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibZip REQUIRED_VARS LibZip_LIBRARY LibZip_INCLUDE_DIR)
if(LibZip_FOUND AND NOT TARGET LibZip::zip)
  add_library(LibZip::zip UNKNOWN IMPORTED)
  set_target_properties(LibZip::zip PROPERTIES IMPORTED_LOCATION ${LibZip_LIBRARY}
                                               INTERFACE_INCLUDE_DIRECTORIES ${LibZip_INCLUDE_DIR})
  # Without this its header, on Windows, asks for the functions of a DLL.
  if(LibZip_LIBRARY MATCHES "libzip\\.a$")
    set_property(TARGET LibZip::zip PROPERTY INTERFACE_COMPILE_DEFINITIONS ZIP_STATIC)
  endif()
endif()

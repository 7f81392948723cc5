# Builds the libraries that Lifescope needs for Windows, from Debian's source packages. They are kept in
# build/windows/prefix, and each is built only once.

windows=$build/windows
prefix=$windows/prefix
mingw=x86_64-w64-mingw32
host_cmake=/usr/lib/$(uname -m)-linux-gnu/cmake

# cross_cmake SOURCE FOLDER [CMAKE ARGUMENT...]
cross_cmake() {
  cmake -S "$1" -B "$2" -G Ninja --toolchain "$root/cmake/MinGW.cmake" --log-level=WARNING --no-warn-unused-cli \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_MESSAGE=NEVER "${@:3}"
}

# Each of the rest runs in the folder of the source.
by_cmake() {
  cross_cmake . built -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
  cmake --build built --target install
}

by_configure() {
  ./configure --host=$mingw --prefix="$prefix" --disable-shared CC=$mingw-gcc-posix "$@"
  make -j "$jobs" install
}

# by_hand LIBRARY HEADER 'COMPILER AND FLAGS' SOURCE..., for those whose own builds know only Unix.
by_hand() {
  printf '%s\n' "${@:4}" | xargs -P "$jobs" -n 4 $3 -O3 -DNDEBUG -c
  $mingw-ar rcs "$prefix/lib/lib$1.a" ./*.o
  cp "$2" "$prefix/include"
}

make_abseil() { by_cmake -DCMAKE_CXX_STANDARD=20 -DABSL_PROPAGATE_CXX_STD=ON; }
make_highway() { by_cmake -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF -DHWY_FORCE_STATIC_LIBS=ON; }
make_googletest() { by_cmake -DCMAKE_CXX_STANDARD=20; }
make_libpng1.6() { by_cmake -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF; }
make_libzip() {
  by_cmake -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
    -DENABLE_{BZIP2,LZMA,ZSTD,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF
}
make_libmd() { by_configure; }
make_gmp() { autoreconf -fi && by_configure --disable-assembly CC_FOR_BUILD=gcc; }
make_giflib() { by_hand gif gif_lib.h $mingw-gcc-posix {dgif_lib,egif_lib,gif_err,gif_hash,gifalloc,openbsd-reallocarray}.c; }
make_cadical() {
  cd src
  rm cadical.cpp mobical.cpp
  by_hand cadical cadical.hpp "$mingw-g++-posix -DNBUILD -DNUNLOCKED -DQUIET" ./*.cpp
}
# Debian's source lacks the header that tablets need.
make_qt6-base() {
  by_cmake -DBUILD_SHARED_LIBS=ON -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR="$host_cmake" \
    -DINPUT_opengl=no -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' \
    -DFEATURE_{concurrent,dbus,network,printsupport,sql,tabletevent,testlib,vulkan,xml,pdf,textodfwriter}=OFF
}

# These are only headers, and the same for any system.
copy_header_libraries() {
  mkdir -p "$prefix"/{include,share/cmake} "$prefix/lib/$mingw/cmake"
  ln -sf /usr/include/{boost,CLI,nlohmann,utf8cpp} "$prefix/include"
  cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
  cp -r "$host_cmake/utf8cpp" "$prefix/lib/$mingw/cmake"
}

# windows_libraries SOURCE PACKAGE...
windows_libraries() {
  local name
  copy_header_libraries
  mkdir -p "$prefix/notices"
  for name in "$@"; do
    # Its notice is copied last, and so says that it is built.
    [[ ! -f $prefix/notices/$name.txt ]] || continue
    echo "Building $name for Windows; see $windows/$name.log" >&2
    fetch_source "$name" "$windows/source"
    (
      cd "$windows/source/$name"-*/
      "make_$name"
    ) &>"$windows/$name.log"
    cp "$windows/source/$name"-*/debian/copyright "$prefix/notices/$name.txt"
    rm -rf "$windows/source"
  done
}

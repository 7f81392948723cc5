# Builds, packages and checks Lifescope for Windows, in build/windows.

source "$root/tools/windows_libraries.sh"

version=$(sed -n 's/^project(Lifescope VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
windows_zip=$build/lifescope-$version-windows.zip
windows_installer=$build/lifescope-$version-windows-setup.exe
shipped_libraries=(abseil highway libpng1.6 libzip libmd giflib cadical qt6-base)

# compile_for_windows TESTS TARGET...
compile_for_windows() {
  install "${build_packages[@]}" "${windows_packages[@]}"
  windows_libraries "${shipped_libraries[@]}"
  [[ $1 == OFF ]] || windows_libraries googletest gmp
  cross_cmake "$root" "$windows/build" -DCMAKE_UNITY_BUILD=ON -DLIFESCOPE_WERROR=ON -DLIFESCOPE_TESTS="$1" \
    -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR="$host_cmake" -DZLIB_LIBRARY=/usr/$mingw/lib/libz.a \
    -DCMAKE_CROSSCOMPILING_EMULATOR=wine
  cmake --build "$windows/build" --target "${@:2}"
}

# copy_program FILE FOLDER also puts the DLLs that it needs, but for those of Windows, in the current folder.
copy_program() {
  local dll found
  mkdir -p "$2"
  $mingw-strip -o "$2/$(basename "$1")" "$1"
  for dll in $($mingw-objdump -p "$1" | sed -n 's/^\s*DLL Name: //p'); do
    for found in "$prefix/bin/$dll" "$($mingw-g++-posix -print-file-name="$dll")"; do
      [[ -f $dll || ! -f $found ]] || copy_program "$found" .
    done
  done
}

# These are in the programs too, but were not built here.
copy_notices() {
  local package
  mkdir notices
  for package in "${shipped_libraries[@]}"; do cp "$prefix/notices/$package.txt" notices; done
  for package in libz-mingw-w64 mingw-w64-common gcc-mingw-w64-base libcli11-dev nlohmann-json3-dev libutfcpp-dev \
    "$(dpkg -S /usr/include/boost/version.hpp | cut -d: -f1)"; do
    cp "/usr/share/doc/$package/copyright" "notices/${package%-dev}.txt"
  done
  # The notices refer to these by name.
  cp /usr/share/common-licenses/{Apache-2.0,GPL-3,LGPL-3} notices
  sed "s/@QT@/$(dpkg-query -W -f '${Version}' qt6-base-dev)/" \
    "$root/resources/windows/notices.txt" >notices/README.txt
}

package_windows() {
  local files=$windows/Lifescope plugin
  compile_for_windows OFF lifescope lifescope-cli
  rm -rf "$files" "$windows_zip"
  mkdir "$files"
  (
    cd "$files"
    copy_program "$windows/build/bin/lifescope.exe" .
    copy_program "$windows/build/bin/lifescope-cli.exe" .
    for plugin in platforms/qwindows imageformats/q{gif,jpeg}; do
      copy_program "$prefix/plugins/$plugin.dll" "${plugin%/*}"
    done
    cp -r "$root"/{README.md,CHANGELOG.md,docs,patterns,resources/windows/qt.conf} .
    mkdir scripts
    cp "$root"/scripts/*.py scripts
    copy_notices
    find . -mindepth 1 -depth \( -type d -printf '!insertmacro ${FOLDER}' -o -printf '!insertmacro ${FILE}' \) \
      -printf ' "$INSTDIR/%P"\n' | tr / '\\' >"$windows/contents.nsh"
  )
  (cd "$windows" && zip -qr9 "$windows_zip" Lifescope)
  makensis -V2 -DVERSION="$version" -DFILES="$files" -DCONTENTS="$windows/contents.nsh" \
    -DICON="$windows/build/lifescope.ico" -DOUTPUT="$windows_installer" "$root/resources/windows/installer.nsi"
  ls "$windows_zip" "$windows_installer"
}

check_windows() {
  install "${test_packages[@]}" "${wine_packages[@]}"
  package_windows
  compile_for_windows ON core_tests
  compile cli_tests
  xvfb-run -a -s '-screen 0 1280x800x24' "$root/tests/systems/wine_test.sh" "$windows" "$windows_zip" \
    "$windows_installer" "$build/bin/cli_tests" "$@"
}

# Quick enough for CI. It links nothing, and takes the headers of the libraries from Linux.
lint_windows() {
  local include=$windows/include compiler
  install "${windows_packages[0]}"
  mkdir -p "$include"
  ln -sf /usr/include/{absl,gmock,gtest} "$include"
  compiler=$(dirname "$($mingw-g++-posix -print-libgcc-file-name)")/include/c++
  printf '#include "%s"\n' "$root"/{core/base,tests/support,tests/core/base}/windows/*.cc >"$windows/all.cc"
  # MinGW's macros paste a small l onto numbers.
  "clang-tidy-$1" --quiet --config-file="$root/.clang-tidy" --checks=-readability-uppercase-literal-suffix \
    "$windows/all.cc" -- --target=$mingw -std=c++20 \
    -Wall -Wextra -Wno-missing-field-initializers -Werror -DNOMINMAX -DWIN32_LEAN_AND_MEAN -isystem "$include" \
    -isystem "$compiler" -isystem "$compiler/$mingw" "-I$root"/{core,core/include,core/base/include,tests}
}

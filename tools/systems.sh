# The checks of `./dev check`, which are too slow for every CI run. Each works in build/systems.

systems=$build/systems

# The mirror and the release that this system gets its own packages from.
package_source() {
  ensure_package_lists
  (. /etc/os-release && apt-get indextargets --format '$(REPO_URI) $(RELEASE)' \
    'Identifier: Packages' "Release: $VERSION_CODENAME" 'Component: main' | sed -n 1p)
}

# fetch_source PACKAGE FOLDER unpacks a source package in an emptied folder. The system's own lists stay as they are.
fetch_source() {
  install dpkg-dev
  rm -rf "$2"
  mkdir -p "$2/lists/partial"
  echo "deb-src $(package_source) main" >"$2/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$2/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$2/lists" -o Dir::Cache="$2")
  (cd "$2" && "${apt[@]}" update && "${apt[@]}" source "$1" >/dev/null)
}

# configure_core FOLDER [CMAKE ARGUMENT...]
configure_core() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=ON -DLIFESCOPE_WERROR=ON \
    -DLIFESCOPE_VIEWER=OFF "${@:2}"
}

# Tests a clone of the last commit, and opens its viewer, in a root that has only apt and git.
check_debian_13() {
  local system=$systems/debian-13
  install debootstrap git
  as_root rm -rf --one-file-system "$system"
  mkdir -p "$systems"
  as_root debootstrap --variant=minbase --include=git trixie "$system" >"$system.log"
  git -C "$root" bundle create -q "$systems/lifescope.bundle" HEAD
  as_root mv "$systems/lifescope.bundle" "$system"
  # The mounts are private to this command, and go when it ends.
  as_root unshare --mount bash -ec '
    mount -t proc proc "$1/proc"
    mount --rbind /dev "$1/dev"
    exec chroot "$1" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin bash -ec "
      git -c advice.detachedHead=false clone -q lifescope.bundle lifescope
      cd lifescope
      ./dev test
      ./dev check icon"' - "$system"
}

check_icon() {
  install xvfb xauth xdotool x11-utils
  compile lifescope
  xvfb-run -a "$root/tests/systems/icon_test.sh" "$root/dev" run
}

check_arm() {
  local sysroot=$systems/arm-root link mirror release
  install "${build_packages[@]}" golly mmdebstrap g++-aarch64-linux-gnu qemu-user
  if [[ ! -d $sysroot ]]; then
    read -r mirror release < <(package_source)
    mkdir -p "$systems"
    rm -rf "$sysroot.new"
    mmdebstrap --quiet --variant=extract --architectures=arm64 \
      --include=libc6-dev,libabsl-dev,libhwy-dev,libgmp-dev,zlib1g-dev,libpng-dev,libzip-dev,libmd-dev,libcadical-dev \
      --include=libboost-dev,libutfcpp-dev,nlohmann-json3-dev,libgif-dev,libgtest-dev,libgmock-dev \
      "$release" "$sysroot.new" "$mirror"
    find "$sysroot.new" -type l -lname '/*' | while read -r link; do
      ln -sfnr "$sysroot.new$(readlink "$link")" "$link"
    done
    mv "$sysroot.new" "$sysroot"
  fi
  configure_core "$systems/arm" --toolchain "$root/tests/systems/arm.cmake" -DLIFESCOPE_CLI=OFF \
    -DCMAKE_SYSROOT="$sysroot"
  cmake --build "$systems/arm" --target core_tests
  run_tests "$systems/arm" -L core "$@"
  # These skip themselves under the limit that arm.cmake sets.
  qemu-aarch64 -L "$sysroot" "$systems/arm/bin/core_tests" \
    --gtest_filter='ThreadedOptions.*:OptionsInMidRun.*:Capture.ThatDoesNotFitKeeps*'
}

# It also leaves out every extension of GCC's, as a compiler for Windows would.
check_libcxx() {
  local clang abseil=$systems/abseil compiler
  clang=$(first_clang 19 20 18)
  install "${build_packages[@]}" "clang-$clang" "libc++-$clang-dev" "libc++abi-$clang-dev" dpkg-dev
  # Boost before 1.81 does not know that libc++ has dropped std::unary_function.
  compiler=("-DCMAKE_CXX_COMPILER=clang++-$clang"
    "-DCMAKE_CXX_FLAGS=-stdlib=libc++ -DLIFESCOPE_STANDARD_CXX -DBOOST_NO_CXX98_FUNCTION_BASE")
  # The system's abseil takes the strings of libstdc++, so its source is built again.
  if [[ ! -d $abseil/prefix ]]; then
    fetch_source abseil "$abseil"
    cmake -S "$abseil"/abseil-*/ -B "$abseil/build" -G Ninja "${compiler[@]}" --log-level=ERROR \
      -DCMAKE_CXX_STANDARD=20 -DCMAKE_INSTALL_PREFIX="$abseil/prefix" -DCMAKE_INSTALL_MESSAGE=NEVER
    cmake --build "$abseil/build" --target install
  fi
  configure_core "$systems/libc++" "${compiler[@]}" -DLIFESCOPE_TESTS=OFF \
    -DCMAKE_PREFIX_PATH="$abseil/prefix" -DCMAKE_CXX_STANDARD_LIBRARIES=-l:libstdc++.so.6 # For CaDiCaL.
  cmake --build "$systems/libc++"
  "$systems/libc++/bin/lifescope-cli" census "$root/patterns/methuselahs/acorn.rle" | grep 'generation 5,206'
}

check_package() {
  package
  # The licence is for the owner to choose.
  lintian --fail-on error --suppress-tags no-copyright-file "$build"/lifescope_*.deb
}

check_pip() {
  install "${build_packages[@]}" git
  "$root/tests/systems/pip_test.sh" "$root" "${1:-python3}"
}

check() {
  case ${1:-} in
    debian-13 | icon | arm | windows | package | pip) "check_${1/-/_}" "${@:2}" ;;
    libc++) check_libcxx ;;
    *)
      usage >&2
      exit 2
      ;;
  esac
}

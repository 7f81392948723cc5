# The Debian and Ubuntu packages that ./dev needs, and how it installs them. Where systems differ,
# "a|b" is the first that this one has, and "a|" is left out if it has none.

build_packages=(g++ cmake ninja-build ccache libabsl-dev libhwy-dev libboost-dev libutfcpp-dev zlib1g-dev
  libpng-dev libzip-dev libmd-dev libcadical-dev libgif-dev libcli11-dev nlohmann-json3-dev libgmp-dev libgtest-dev
  libgmock-dev qt6-base-dev libgl-dev librsvg2-bin qt6-qpa-plugins qt6-wayland
  fonts-dejavu-core python3-dev pybind11-dev)
test_packages=(golly time xvfb xauth xdotool openbox qt6-gtk-platformtheme git python3-numpy
  python3-pil python3-pytest python3-distributed)
bench_packages=(golly python3 python3-numpy time 'linux-perf|')
python_lint_packages=(python3 python3-numpy flake8 mypy)
deb_packages=(dpkg-dev file lintian)
# Lint needs only the first.
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev make autoconf automake libtool
  icoutils nsis zip)
wine_packages=(wine wine64 unzip imagemagick)
# For taking screenshots and filling the clipboard when trying the viewer by hand.
desktop_packages=(imagemagick xclip)

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

is_installed() { [[ $(dpkg-query -W -f '${Status}' "$1" 2>/dev/null) == *'ok installed'* ]]; }

is_available() { [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]; }

# A fresh container has no lists of packages at all.
ensure_package_lists() {
  [[ -n $(apt-get indextargets --format '$(FILENAME)' 'Identifier: Packages') ]] ||
    as_root apt-get update -qq >&2
}

# Prints the one that is installed, or else the first that can be. Fails if there is none.
first_package() {
  local name
  for name in "$@"; do is_installed "$name" && echo "$name" && return; done
  ensure_package_lists
  for name in "$@"; do is_available "$name" && echo "$name" && return; done
  return 1
}

install() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. If anything fails, install the equivalents of: $*" >&2
    return
  fi
  local missing=() entry names package
  for entry in "$@"; do
    package=$entry
    if [[ $entry == *'|'* ]]; then
      IFS='|' read -ra names <<<"$entry"
      if ! package=$(first_package "${names[@]}"); then
        [[ $entry == *'|' ]] && continue
        echo "This system has none of these packages: ${names[*]}" >&2
        return 1
      fi
    fi
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Prints the first of the given versions that this system has of clang.
first_clang() {
  local version
  command -v apt-get >/dev/null && ensure_package_lists
  for version in "$@"; do
    if command -v "clang++-$version" >/dev/null || is_available "clang-$version"; then
      echo "$version"
      return
    fi
  done
  echo "This system has none of these versions of clang: $*" >&2
  return 1
}

# CI has version 16. The others may disagree with it on a few lines.
lint_clang() { first_clang 16 17 18 19 20 15; }

# shellcheck shell=bash
# The Debian packages that each job needs, and how to get them. The other scripts source this.

# shellcheck disable=SC2034
build_packages=(
  g++ cmake ninja-build python3-glad libglfw3-dev libglm-dev libimgui-dev libstb-dev libegl-dev
  libgl-dev libgl1-mesa-dri libegl-mesa0 libglx-mesa0 libhwy-dev libcli11-dev libfmt-dev
  nlohmann-json3-dev zlib1g-dev libpng-dev libgif-dev libutfcpp-dev libx11-dev fonts-inter
)
# shellcheck disable=SC2034
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev xvfb xdotool xclip golly glslang-tools
  ffmpeg
)
# shellcheck disable=SC2034
clang_packages=(clang clang-format clang-tidy libclang-rt-dev)

# Installs those of the given packages that are missing. All that it says goes to standard error.
install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed for you. You need the likes of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi
  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 3
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends "${missing[@]}" </dev/null >/dev/null
}

# Configures a CMake preset, and builds the given targets.
build_preset() {
  local preset=$1
  shift
  (
    cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
    # A folder that was configured by hand, or moved, has a cache that does not fit.
    cmake --preset "$preset" >/dev/null 2>&1 || cmake --preset "$preset" --fresh >/dev/null
    cmake --build --preset "$preset" --target "$@" | sed '/^ninja: no work\|Re-checking globbed/d'
  ) </dev/null >&2
}

# Sourced by the other scripts: moves to the checkout's root, and gets the machine ready.

caller=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

fail() {
    echo "error: $*" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# A path as the caller meant it, before the move to the root.
from_caller() {
    [[ $1 == /* ]] && echo "$1" || echo "$caller/$1"
}

# What a build needs, and a Vulkan driver for each GPU, with a software one for none.
BASE_PACKAGES=(gcc libc6-dev pkg-config libasound2-dev libudev-dev libvulkan1 mesa-vulkan-drivers)
GL_PACKAGES=(libegl1 libegl-mesa0 libgl1-mesa-dri)
X11_PACKAGES=(libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)
BASE_NEEDS="a C compiler and a Vulkan, Metal or DirectX 12 driver"
LINUX_NEEDS="a C compiler, pkg-config, the ALSA and udev headers and a Vulkan driver (Mesa has a software one)"

need_cargo() {
    have cargo || PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    have cargo || fail "cargo was not found: install Rust $version or newer, from https://rustup.rs"
}

# need_packages WORDS PACKAGE...
# On Debian and Ubuntu, installs whichever of the base packages and these are missing. Elsewhere it
# names what is needed, ending with WORDS, and goes on.
need_packages() {
    local words=$1 package missing=() as_root=()
    shift
    if ! have apt-get || ! have dpkg-query; then
        local needs=$BASE_NEEDS
        [[ $(uname) == Linux ]] && needs="$LINUX_NEEDS$words"
        echo "note: this needs $needs" >&2
        return
    fi
    for package in "${BASE_PACKAGES[@]}" "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local advice="as root, run: apt-get update && apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        have sudo || fail "system packages are missing; $advice"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
        fail "system packages could not be installed; $advice"
}

# need_component SUBCOMMAND COMPONENT
need_component() {
    cargo "$1" --version >/dev/null 2>&1 && return
    have rustup || fail "cargo $1 was not found: install $2 for this Rust toolchain"
    rustup component add "$2"
}

# Mesa complains on every start if this is unset, as it is in most containers.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}

# Sourced after prepare.sh by the scripts that compare software drivers. docs/bench.md says where
# they come from.

LAVAPIPE_MANIFEST=share/vulkan/icd.d/lvp_icd.$(uname -m).json
DRIVERS_USAGE="  LAVAPIPE_ICD      the system lavapipe's JSON manifest
  SWIFTSHADER_ICD   SwiftShader's; by default the one in Debian's chromium"

# manifest VARIABLE USUAL_PATH ADVICE
manifest() {
    local path
    path=$(from_caller "${!1:-$2}")
    [[ -f $path ]] || fail "$path is missing: $3, or set $1"
    echo "$path"
}

# need_drivers VARIABLE
# Finds lavapipe and SwiftShader. Unless VARIABLE names a program, it gets ready to build one.
need_drivers() {
    if [[ -z ${!1:-} ]]; then
        need_cargo
        need_packages ", and Mesa's EGL and OpenGL drivers" "${GL_PACKAGES[@]}"
    fi
    lavapipe=$(manifest LAVAPIPE_ICD "/usr/$LAVAPIPE_MANIFEST" "install mesa-vulkan-drivers")
    swiftshader=$(manifest SWIFTSHADER_ICD /usr/lib/chromium/vk_swiftshader_icd.json "install chromium")
}

# need_program VARIABLE NAME
# Sets `program` to the one that VARIABLE names, or else builds NAME.
need_program() {
    if [[ -n ${!1:-} ]]; then
        program=$(from_caller "${!1}")
    else
        # The whole workspace, so that it shares its dependencies with scripts/test.
        cargo build --locked --workspace --bin "$2"
        program=${CARGO_TARGET_DIR:-target}/debug/$2
    fi
}

vulkan() {
    WGPU_BACKEND=vulkan VK_DRIVER_FILES=$1 VK_ICD_FILENAMES=$1 "$program" "${@:2}"
}

# on_driver DRIVER ARGUMENT...
on_driver() {
    case $1 in
    lavapipe) vulkan "$lavapipe" "${@:2}" --adapter llvmpipe ;;
    opengl) WGPU_BACKEND=gl LIBGL_ALWAYS_SOFTWARE=1 "$program" "${@:2}" --adapter llvmpipe ;;
    swiftshader) vulkan "$swiftshader" "${@:2}" --adapter swiftshader ;;
    new-lavapipe) vulkan "$new_lavapipe" "${@:2}" --adapter llvmpipe ;;
    esac
}

NEW_LAVAPIPE=$PWD/target/lavapipe/$LAVAPIPE_MANIFEST

# Installs lavapipe 26 from conda-forge, unless it is there. It fails without micromamba.
get_new_lavapipe() {
    [[ -f $NEW_LAVAPIPE ]] && return
    have micromamba &&
        micromamba create --yes --quiet --prefix "$PWD/target/lavapipe" --channel conda-forge mesa-lavapipe=26 >&2
}

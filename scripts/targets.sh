# Sourced by the scripts that build for another platform than this machine's.

web=wasm32-unknown-unknown
desktops=(x86_64-pc-windows-msvc aarch64-apple-darwin)

# A standard library works only with its own compiler, and conda-forge has all that we need for this one.
conda_rust=1.96

# Puts a compiler on PATH that has these targets, or fails. It takes their standard libraries from
# rustup or, where rustup cannot fetch them, from conda-forge.
need_targets() {
    has_targets "$@" || timeout 120 rustup target add "$@" 2>/dev/null || use_conda_forge "$@"
}

has_targets() {
    local target
    for target in "$@"; do
        [ -d "$(rustc --print target-libdir --target "$target")" ] || return 1
    done
}

use_conda_forge() {
    local packages=("${@/#/rust-std-}")
    from_conda_forge "rust-$conda_rust" "rust=$conda_rust" "${packages[@]/%/=$conda_rust}"
    # Two compilers cannot share what they have built.
    export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/rust-$conda_rust"
}

# Puts a recent Node.js on PATH, and installs the packages of the page.
need_node() {
    local is_recent='const [major, minor] = process.versions.node.split(".").map(Number);
        process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)'
    if ! command -v npm >/dev/null || ! node --eval "$is_recent"; then
        from_conda_forge node "nodejs>=20.19"
    fi
    # npm writes this file as it installs.
    if [ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]; then
        npm --prefix web ci --no-audit --no-fund
    fi
}

# Installs packages into a folder of ours with the given name, and puts their programs on PATH.
from_conda_forge() {
    local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/gridcast/$1" verb=create
    shift
    if ! command -v micromamba >/dev/null; then
        echo "This needs $*. Install that, or micromamba to get it from conda-forge." >&2
        exit 1
    fi
    [ ! -d "$prefix/conda-meta" ] || verb=install
    micromamba "$verb" --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
    export PATH="$prefix/bin:$PATH"
}

# Each need_* function makes one tool available, or stops and names the command that would get it.
# What it installs goes to the user's cache folder, so that a fresh clone reuses it.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/tidemark
CONDA_RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
WASM=wasm32-unknown-unknown
export PATH=$TOOLS/rust-$CONDA_RUST_VERSION/bin:$TOOLS/tools/bin:$PATH

say() { printf '\n== %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }

missing() {
    printf '\nTidemark needs %s, and cannot install it here. Get it with:\n\n    %s\n\n' "$1" "$2" >&2
    exit 1
}

# system_packages WHAT DEBIAN_PACKAGES HOMEBREW_PACKAGES
# shellcheck disable=SC2086 # the lists are meant to split
system_packages() {
    if has apt-get && [ "$(id -u)" = 0 ]; then
        say "Installing $1"
        apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $2
    elif has brew; then
        missing "$1" "brew install $3"
    else
        missing "$1" "sudo apt-get install $2"
    fi
}

has_wasm_rust() {
    local wanted
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    has rustc && [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ] &&
        printf '%s\n' "$wanted" "$(rustc --version | cut -d' ' -f2)" | sort -CV
}

# Rust, Trunk and wasm-opt in one quick step. It is also the only way where rustup and Trunk cannot download.
conda_toolchain() {
    has micromamba || return 1
    say "Installing Rust for WebAssembly and Trunk from conda-forge"
    micromamba create -y -q -p "$TOOLS/rust-$CONDA_RUST_VERSION" -c conda-forge "rust=$CONDA_RUST_VERSION" \
        "rust-std-$WASM=$CONDA_RUST_VERSION" "trunk=$TRUNK_VERSION" binaryen=121 && hash -r
}

need_rust() {
    has cc || system_packages "a C linker" build-essential gcc
    has_wasm_rust || conda_toolchain || { has rustup && rustup target add $WASM; } || true
    has_wasm_rust || missing "a current Rust with the $WASM target (see https://rustup.rs)" \
        "rustup update stable && rustup target add $WASM"
}

need_linters() {
    { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 || rustup component add rustfmt clippy ||
        missing "rustfmt and clippy" "rustup component add rustfmt clippy"
}

# cargo_tool PROGRAM CRATE VERSION
cargo_tool() {
    has "$1" && [ "$("$1" --version)" = "$1 $3" ] && return
    say "Installing $2 $3, which takes a few minutes once"
    cargo install "$2" --version "$3" --locked --root "$TOOLS/tools" ||
        missing "$2 $3" "cargo install $2 --version $3 --locked"
    hash -r
}

need_wasm_tools() {
    need_rust
    has trunk || conda_toolchain || true
    cargo_tool trunk trunk $TRUNK_VERSION
    # The command must be of exactly the crate's version.
    cargo_tool wasm-bindgen wasm-bindgen-cli "$(sed -n 's/^wasm-bindgen = { version = "=\([0-9.]*\)".*/\1/p' Cargo.toml)"
}

# Sets CHROMIUM to the browser's path, unless the user has.
need_chromium() {
    find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }
    if [ -z "${CHROMIUM:-$(find_chromium)}" ] || ! has chromedriver; then
        system_packages "Chromium and its driver" "chromium chromium-driver fonts-noto-cjk" "chromium chromedriver"
    fi
    CHROMIUM=${CHROMIUM:-$(find_chromium)}
    export CHROMIUM
}

need_node() {
    has npm || system_packages "Node.js 20 or newer" "nodejs npm" node
    [ tests/browser/node_modules/.package-lock.json -nt tests/browser/package-lock.json ] ||
        npm ci --prefix tests/browser --no-audit --no-fund
}

# tests/flink/record fetches Flink itself, through pip.
need_jdk_and_pip() {
    has javac || system_packages "a JDK 17" openjdk-17-jdk-headless openjdk@17
    python3 -m pip --version >/dev/null 2>&1 || system_packages "Python with pip" python3-pip python
}

FLINK_VERSION=2.3.0

# Sets FLINK_LIB to the folder of Flink's jars, which tests/flink/record shares.
need_flink() {
    need_jdk_and_pip
    local cache=${TOOLS%/*}/flink-$FLINK_VERSION
    export FLINK_LIB=$cache/pyflink/lib
    [ -f "$FLINK_LIB/flink-dist-$FLINK_VERSION.jar" ] && return
    say "Installing Flink $FLINK_VERSION"
    python3 -m pip install --quiet --no-deps --target "$cache" "apache-flink-libraries==$FLINK_VERSION"
}

# Sets PYFLINK to a Python that has PyFlink.
need_pyflink() {
    local environment=$TOOLS/pyflink-$FLINK_VERSION
    export PYFLINK=$environment/bin/python
    "$PYFLINK" -c 'import pyflink.datastream' 2>/dev/null && return
    python3 -c 'import ensurepip' 2>/dev/null || system_packages "Python's venv" python3-venv python
    say "Installing PyFlink $FLINK_VERSION, which takes a few minutes once"
    python3 -m venv "$environment"
    "$PYFLINK" -m pip install --quiet "apache-flink==$FLINK_VERSION"
}

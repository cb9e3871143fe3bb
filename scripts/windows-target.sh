# shellcheck shell=bash
# After this, `cargo build --target "$windows"` works on Debian.

. .ci/tools.sh
command -v x86_64-w64-mingw32-gcc >/dev/null || debian gcc-mingw-w64-x86-64-win32

windows=x86_64-pc-windows-gnu
# What rustc needs besides `--target`. Cargo is told through its variable.
windows_flags=()

# build_standard_library RUST FOLDER makes a sysroot in FOLDER, from conda-forge's copy of the source.
build_standard_library() {
    local libraries=$2/lib/rustlib/$windows/lib
    local crate=$2/empty
    conda "rust-src-$1" --no-deps "rust-src=$1"
    rm -rf "$2"
    mkdir -p "$libraries"
    cargo new --quiet --lib --vcs none "$crate"

    # Cargo has no other way to find the source outside the toolchain's own folder.
    __CARGO_TESTS_ONLY_SRC_ROOT=$tools/rust-src-$1/lib/rustlib/src/rust/library RUSTC_BOOTSTRAP=1 \
        cargo build --quiet --release -Zbuild-std --target "$windows" \
        --manifest-path "$crate/Cargo.toml" --target-dir "$crate/target"
    cp "$crate/target/$windows"/release/deps/*.{rlib,rmeta} "$libraries"
    rm -r "$crate" "$libraries"/libempty-*

    # rustc links these two into every program, and only 32-bit ones need anything in them.
    for object in rsbegin.o rsend.o; do
        x86_64-w64-mingw32-gcc -c -x c /dev/null -o "$libraries/$object"
    done
    touch "$2/built"
}

# `rustup target add x86_64-pc-windows-gnu` makes all of this unnecessary.
if [ ! -d "$(rustc --print target-libdir --target "$windows")" ]; then
    rust=$(rustc --version | cut -d ' ' -f 2)
    sysroot=$tools/$windows-$rust
    [ -f "$sysroot/built" ] || build_standard_library "$rust" "$sysroot"
    windows_flags=(--sysroot "$sysroot")
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS=${windows_flags[*]}
fi

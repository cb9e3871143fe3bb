# shellcheck shell=bash
# Type-checks the client and the marking of bots for Windows

. .ci/tools.sh
windows=x86_64-pc-windows-msvc
rust=$(rustc --version | cut -d ' ' -f 2)
conda "windows-$rust" --no-deps "rust-std-$windows=$rust"

CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot $tools/windows-$rust -D warnings" \
    cargo check --locked --package escape-client --package escape-grade --target "$windows"

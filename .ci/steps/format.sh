# shellcheck shell=bash
# rustfmt

cargo fmt --all --check
cargo fmt --manifest-path fuzz/Cargo.toml --check

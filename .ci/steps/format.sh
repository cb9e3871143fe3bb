# shellcheck shell=bash
# rustfmt

cargo fmt --all --check
rustfmt --edition 2024 --check .ci/wine/*.rs
cargo fmt --manifest-path fuzz/Cargo.toml --check

# shellcheck shell=bash
# Clippy, on the fuzz targets

. .ci/tools.sh
debian g++

cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target/fuzz --all-targets -- -D warnings

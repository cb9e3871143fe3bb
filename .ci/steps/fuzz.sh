# shellcheck shell=bash
# Clippy, on the fuzz targets

. .ci/tools.sh
debian g++

# With the workspace's versions and folder, much of what it has checked is not checked again.
cp Cargo.lock fuzz/
cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target --all-targets -- -D warnings

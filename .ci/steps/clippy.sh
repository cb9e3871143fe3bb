# shellcheck shell=bash
# Clippy, with warnings denied

cargo clippy --workspace --all-targets --locked -- -D warnings

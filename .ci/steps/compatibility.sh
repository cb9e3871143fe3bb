# shellcheck shell=bash
# Runs the released programs with today's, and their data through today's

. .ci/released.sh

export ESCAPE_RELEASED=$released/target/debug
if [ ! -f "$released/built" ]; then
    released_cargo build --bins
    touch "$released/built"
fi
cargo test --workspace --locked --tests -- --ignored compatibility::

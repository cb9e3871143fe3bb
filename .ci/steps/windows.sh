# shellcheck shell=bash
# Lints and builds the programs for Windows, and runs them under Wine

. scripts/windows-target.sh
debian openssh-client

# Of the crates with code of their own for Windows, these take in the rest.
cargo clippy --locked --target "$windows" -p escape-client -p escape-grade -- -D warnings

# ESCAPE_WINDOWS may name a folder of programs to try instead, such as an unpacked archive.
built=$(realpath -m "${CARGO_TARGET_DIR:-target}")/$windows/debug
if [ -z "${ESCAPE_WINDOWS-}" ]; then
    cargo build --locked --target "$windows" -p escape-server -p escape-client -p escape-cli
fi
export ESCAPE_WINDOWS=${ESCAPE_WINDOWS:-$built}

. .ci/wine/prefix.sh
export ESCAPE_CLINGING_BOT=$WINEPREFIX/clinging_bot.exe
clippy-driver --edition 2024 --target "$windows" "${windows_flags[@]}" -D warnings \
    .ci/wine/clinging_bot.rs -o "$ESCAPE_CLINGING_BOT"

# One at a time, since on Windows a pilot's second also runs while it waits for a core.
cargo test --workspace --locked --test programs -- --ignored --test-threads 1 wine::

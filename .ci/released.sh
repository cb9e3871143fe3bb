# shellcheck shell=bash
# The release that today's code must keep working with, taken from git.

. .ci/tools.sh

release=ac868f6
released=$tools/$release-rust-$(rustc --version | cut -d ' ' -f 2)
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

if [ ! -d "$released/source" ]; then
    mkdir -p "$released/unpacking"
    git archive "$release" | tar -x -C "$released/unpacking"
    mv "$released/unpacking" "$released/source"
fi

# released_cargo COMMAND... builds the release, and leaves what it makes in $released/target.
#
# It shares today's compiled dependencies. `--examples` selects nothing, but turns on the features
# that dependencies have in tests. Cargo would take the release's own crates for today's, whose
# names and versions they have, but it keeps apart what is compiled through a wrapper.
released_cargo() {
    CARGO_BUILD_BUILD_DIR=$target RUSTC_WORKSPACE_WRAPPER=/usr/bin/env \
        cargo "$@" --manifest-path "$released/source/Cargo.toml" --target-dir "$released/target" \
        --workspace --examples --locked
}

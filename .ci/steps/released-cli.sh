# shellcheck shell=bash
# The released cli and bench compile against today's libraries

. .ci/released.sh

# The release's workspace, with those two as its only members and its libraries' paths led here.
workspace=$target/released-cli
mkdir -p "$workspace"
git archive "$release" cli bench README.md | tar -x -C "$workspace"
git show "$release:Cargo.toml" |
    sed -e 's|^members = .*|members = ["cli", "bench"]|' -e "s|{ path = \"|&$PWD/|" >"$workspace/Cargo.toml"
cp Cargo.lock "$workspace"

# Warnings pass: what they use may be deprecated.
cargo check --quiet --manifest-path "$workspace/Cargo.toml" --target-dir "$released/cli-target" \
    --workspace --bins --message-format short

# shellcheck shell=bash
# cargo-semver-checks: the libraries have lost nothing since the release

. .ci/released.sh

# It must know this toolchain's rustdoc JSON. Optimising it would take far longer than it runs.
version=0.51.0
checker=$tools/semver-checks-$version
if [ ! -x "$checker/bin/cargo-semver-checks" ]; then
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
        cargo install --quiet --locked --root "$checker" "cargo-semver-checks@$version"
fi

export RUSTDOC=$PWD/.ci/rustdoc-json.sh
describe=(doc --quiet --lib --no-deps --document-private-items)
if [ ! -f "$released/described" ]; then
    released_cargo "${describe[@]}"
    touch "$released/described"
fi
rm -f "$target"/doc/escape_*.json
cargo "${describe[@]}" --workspace --examples --locked

# The version has not changed, so the checker is told what kind of release this is.
status=0
for before in "$released"/target/doc/escape_*.json; do
    library=$(basename "$before")
    echo "${library%.json}"
    "$checker/bin/cargo-semver-checks" semver-checks --release-type minor \
        --baseline-rustdoc "$before" --current-rustdoc "$target/doc/$library" || status=1
done
exit "$status"

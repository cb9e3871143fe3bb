#!/usr/bin/env bash
# Makes an archive in target/dist for each system in target/programs, and prints their paths. Each
# holds every system's client, for its server to hand out.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/tools.sh
command -v zip >/dev/null || debian zip

target=${CARGO_TARGET_DIR:-target}
dist=$target/dist
version=$(cargo pkgid -p escape-cli | sed 's/.*@//')

escape() { cargo run --quiet --locked -p escape-cli -- "$@"; }

# write_notices FILE. `escape` has all that the other two programs have.
write_notices() {
    cargo install --quiet --locked --root "$tools/about" --features cli cargo-about@0.9.3
    cargo fetch --quiet --locked
    "$tools/about/bin/cargo-about" generate --frozen --fail --config packaging/about.toml \
        --manifest-path crates/cli/Cargo.toml --output-file "$1" packaging/notices.hbs
}

# write_share FOLDER lays out what belongs in /usr/local/share.
write_share() {
    escape man-pages "$1/man/man1"
    mkdir -p "$1"/{bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}
    for program in escape escape-server escape-client; do
        escape completions bash "$program" >"$1/bash-completion/completions/$program"
        escape completions zsh "$program" >"$1/zsh/site-functions/_$program"
        escape completions fish "$program" >"$1/fish/vendor_completions.d/$program.fish"
    done
}

# lay_out PROGRAMS FOLDER
lay_out() {
    mkdir -p "$2/crates/arena" "$2/boards"
    install -m 755 "$1"/* "$2"
    for programs in "$target"/programs/*; do
        mkdir -p "$2/clients/${programs##*/}"
        install -m 755 "$programs"/escape-client* "$2/clients/${programs##*/}"
    done
    cp -R README.md CHANGELOG.md CONTRIBUTING.md LICENSE-MIT LICENSE-APACHE docs "$2"
    cp "$common/THIRD-PARTY-LICENSES.txt" "$2"
    [[ ${1##*/} == windows-* ]] || cp -R "$common/share" "$2"
    [[ ${1##*/} != linux-* ]] || cp packaging/escape.service "$2"
    # At the paths that the manual gives for them.
    cp -R crates/arena/pilots "$2/crates/arena"
    cp -R boards/files "$2/boards"
}

if [ ! -d "$target/programs" ]; then
    echo "There is nothing to pack; run scripts/release.sh." >&2
    exit 1
fi
rm -rf "$dist"
common=$(mktemp -d)
trap 'rm -r "$common"' EXIT
write_notices "$common/THIRD-PARTY-LICENSES.txt"
write_share "$common/share"
for system in "$target"/programs/*; do
    name=escape-$version-${system##*/}
    lay_out "$system" "$dist/$name"
    case $name in
        *windows*) (cd "$dist" && zip -qr "$name.zip" "$name") ;;
        *) tar -C "$dist" -czf "$dist/$name.tar.gz" "$name" ;;
    esac
    rm -r "${dist:?}/$name"
done
(cd "$dist" && shasum -a 256 escape-* >SHA256SUMS)
ls -d "$dist"/*

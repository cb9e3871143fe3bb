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

# lay_out PROGRAMS FOLDER
lay_out() {
    mkdir -p "$2/crates/arena" "$2/boards"
    install -m 755 "$1"/* "$2"
    for programs in "$target"/programs/*; do
        mkdir -p "$2/clients/${programs##*/}"
        install -m 755 "$programs"/escape-client* "$2/clients/${programs##*/}"
    done
    cp -R README.md CHANGELOG.md CONTRIBUTING.md LICENSE-MIT LICENSE-APACHE docs "$2"
    # At the paths that the manual gives for them.
    cp -R crates/arena/pilots "$2/crates/arena"
    cp -R boards/files "$2/boards"
}

if [ ! -d "$target/programs" ]; then
    echo "There is nothing to pack; run scripts/release.sh." >&2
    exit 1
fi
rm -rf "$dist"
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

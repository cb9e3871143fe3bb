#!/usr/bin/env bash
# Builds an archive for this machine's system to hand to a class, and prints its path.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}
cargo build --release --locked -p escape-server -p escape-client -p escape-cli

system=$(rustc --print host-tuple)
suffix=
[[ $system == *windows* ]] && suffix=.exe
version=$("$target/release/escape" --version)
name=${version// /-}-$system
folder=$target/dist/$name

rm -rf "$folder"
mkdir -p "$folder/arena" "$folder/boards"
cp "$target"/release/escape{,-server,-client}"$suffix" README.md LICENSE-MIT LICENSE-APACHE "$folder"
cp -R docs "$folder"
# At the paths that the manual gives for them.
cp -R arena/pilots "$folder/arena"
cp -R boards/files "$folder/boards"
tar -C "$target/dist" -czf "$folder.tar.gz" "$name"
echo "$folder.tar.gz"

#!/usr/bin/env bash
# Builds the archives to hand to a class, with their checksums, and prints their paths.
#
#   scripts/release.sh               Linux and Windows, or on a Mac both kinds of Mac
#   scripts/release.sh SYSTEM...     those systems, as scripts/build.sh names them
set -euo pipefail
cd "$(dirname "$0")/.."

if [ $# -gt 0 ]; then
    systems=("$@")
elif [ "$(uname)" = Darwin ]; then
    systems=(macos-aarch64 macos-x86_64)
else
    systems=("linux-$(uname -m)" windows-x86_64)
fi

# An earlier run's clients must not get into these archives.
rm -rf "${CARGO_TARGET_DIR:-target}/programs"
for system in "${systems[@]}"; do
    scripts/build.sh "$system" >&2
done
scripts/pack.sh

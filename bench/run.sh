#!/usr/bin/env bash
# Builds everything and runs a benchmark: compare (the default), overload, scale, fun, marks, rules,
# fog, neighbours, cores, turns, doors, joins, workshop or soak. Linux only.
# `compare` needs Node 22, and fetches it with micromamba if it is not on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
# These start no server, so they need not wait for one to be built.
if [ "${1:-}" = fun ] || [ "${1:-}" = marks ]; then
    exec cargo run --quiet --release --locked --package escape-bench -- "$@"
fi
cargo build --quiet --release --locked --workspace
if [ "${1:-compare}" = compare ]; then
    if ! node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' 2>/dev/null; then
        [ -d target/node22 ] || micromamba create --yes --quiet --prefix "$PWD/target/node22" -c conda-forge 'nodejs=22'
        PATH=$PWD/target/node22/bin:$PATH
    fi
    npm install --prefix bench/colyseus --no-package-lock --no-audit --no-fund --silent
fi
if [ "${1:-}" = turns ]; then
    npm install --prefix .ci/web --no-package-lock --no-audit --no-fund --silent
fi
exec target/release/escape-bench "${@:-compare}"

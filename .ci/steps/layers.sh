# shellcheck shell=bash
# Imports go one way, and make no cycle

python3 -B -m unittest discover --quiet --start-directory .ci
python3 .ci/layers.py server/src client/src protocol/src crates/*/src bench/src

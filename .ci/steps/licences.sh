# shellcheck shell=bash
# Checks the licence of every dependency

. .ci/tools.sh
conda deny cargo-deny=0.19

"$tools/deny/bin/cargo-deny" --locked check licenses --config packaging/deny.toml

python3 - <<'PYTHON'
import tomllib
from pathlib import Path

about, deny = (tomllib.loads(Path(f"packaging/{name}.toml").read_text()) for name in ("about", "deny"))
assert sorted(about["accepted"]) == sorted(deny["licenses"]["allow"]), "the two lists of licences differ"
assert about["targets"] == deny["graph"]["targets"], "the two lists of targets differ"
PYTHON

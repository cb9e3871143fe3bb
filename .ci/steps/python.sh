# shellcheck shell=bash
# ruff and mypy, on every Python file

. .ci/tools.sh
python3 -m venv "$tools/python"
"$tools/python/bin/pip" install --quiet --disable-pip-version-check ruff mypy types-paramiko

over '*.py' "$tools/python/bin/ruff" check --no-cache
# One at a time, since several programs may be called bot.py.
each '*.py' "$tools/python/bin/mypy" --strict --no-error-summary --cache-dir "$tools/mypy"

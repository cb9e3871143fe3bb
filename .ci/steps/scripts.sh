# shellcheck shell=bash
# Lints the shell scripts, the workflow and the Compose file

. .ci/tools.sh
debian shellcheck
conda linters actionlint docker-compose

over '*.sh' shellcheck --external-sources .ci/run
over '.github/workflows/*' "$tools/linters/bin/actionlint"
"$tools/linters/bin/docker-compose" config --quiet

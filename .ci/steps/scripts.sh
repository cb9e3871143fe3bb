# shellcheck shell=bash
# Lints the shell scripts, the workflow, the Compose file and the systemd unit

. .ci/tools.sh
debian shellcheck systemd
conda linters actionlint docker-compose

over '*.sh' shellcheck --external-sources .ci/run
over '.github/workflows/*' "$tools/linters/bin/actionlint"
compose=("$tools/linters/bin/docker-compose" --env-file /dev/null config --quiet)
ESCAPE_PUBLIC_HOST=192.0.2.10 "${compose[@]}"
if ESCAPE_PUBLIC_HOST='' "${compose[@]}" 2>/dev/null; then
    echo "Compose would start with no address to show to students." >&2
    exit 1
fi

# It looks for the program, which is not installed here, and only warns of a setting that it ignores.
units=$(mktemp -d)
trap 'rm -r "$units"' EXIT
sed 's|/usr/local/bin/escape-server|/bin/true|' packaging/escape.service >"$units/escape.service"
complaints=$(systemd-analyze verify "$units/escape.service" 2>&1) || complaints+=" (it failed)"
if [ -n "$complaints" ]; then
    echo "$complaints" >&2
    exit 1
fi

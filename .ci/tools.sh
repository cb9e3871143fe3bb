# shellcheck shell=bash
# How the steps install what they need. Tools are kept between runs, and between clones.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/escape-ci
mkdir -p "$tools"

# debian PACKAGE...
debian() {
    if ! dpkg --status "$@" >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
}

# conda FOLDER PACKAGE... installs from conda-forge into $tools/FOLDER.
conda() {
    if [ ! -f "$tools/$1/installed" ]; then
        micromamba create --yes --quiet --prefix "$tools/$1" -c conda-forge "${@:2}"
        touch "$tools/$1/installed"
    fi
}

# node_packages FOLDER installs what FOLDER/package.json lists.
node_packages() {
    command -v npm >/dev/null || debian npm
    npm install --prefix "$1" --no-package-lock --no-audit --no-fund --loglevel error
}

# over PATTERN COMMAND... gives the command every file in git that matches.
over() {
    git ls-files -z "$1" | xargs -0 --no-run-if-empty "${@:2}"
}

# each PATTERN COMMAND... runs the command once for each such file.
each() {
    git ls-files -z "$1" | xargs -0 --no-run-if-empty --max-args 1 "${@:2}"
}

#!/usr/bin/env bash
# Builds the Dockerfile with buildah, and tries the image's entry point, health check and volume as
# its own user. It needs root on Debian, but neither a Docker engine nor a registry of images.
#
# Both base images are stand-ins made with debootstrap. The one for Rust borrows this machine's
# toolchain and crates, and keeps what it compiles in target/image for the next run.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/tools.sh
debian buildah debootstrap iproute2 jq curl

scratch=$(mktemp -d)
network=escape-image-$$
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah=(buildah --root "$scratch/images" --runroot "$scratch/run" --storage-driver vfs)

clean_up() {
    ip netns pids "$network" | xargs --no-run-if-empty kill -KILL || true
    ip netns delete "$network"
    rm -rf --one-file-system "$scratch"
}
# The server listens everywhere, so it gets a network with nobody else on it.
ip netns add "$network"
trap clean_up EXIT
ip -n "$network" link set lo up

# stand_in IMAGE [DEBOOTSTRAP-FLAG...]
stand_in() {
    local root=$tools/stand-in-${1%%:*}
    if [ ! -f "$root.tar" ]; then
        rm -rf --one-file-system "$root"
        debootstrap --variant=minbase "${@:2}" bookworm "$root" >/dev/null
        tar -C "$root" --exclude='./var/cache/apt/*' -cf "$root.partial" .
        mv "$root.partial" "$root.tar"
        rm -rf --one-file-system "$root"
    fi
    local container
    container=$("${buildah[@]}" from scratch)
    "${buildah[@]}" add --quiet "$container" "$root.tar" /
    "${buildah[@]}" config --env PATH=/rust/bin:/usr/local/bin:/usr/sbin:/usr/bin \
        --env CARGO_NET_OFFLINE=true --env CARGO_BUILD_BUILD_DIR=/compiled "$container"
    "${buildah[@]}" commit --quiet --rm "$container" "docker.io/library/$1" >/dev/null
}

build_image() {
    local compiled
    compiled=$(realpath -m "${CARGO_TARGET_DIR:-target}/image")
    mkdir -p "$compiled"
    cargo fetch --locked
    "${buildah[@]}" build --pull-never --tag escape \
        --volume "$(rustc --print sysroot):/rust:ro" \
        --volume "${CARGO_HOME:-$HOME/.cargo}/registry:/root/.cargo/registry" \
        --volume "$compiled:/compiled" .
}

# setting FILTER prints a part of the image's configuration, a word to a line.
setting() {
    "${buildah[@]}" inspect --type image escape | jq -r ".Docker.config | $1"
}

# inside COMMAND... runs in the container, with what docker-compose.yml gives it.
inside() {
    ip netns exec "$network" "${buildah[@]}" run --cap-drop all --env ESCAPE_PUBLIC_HOST=lab.test \
        --volume "$scratch/data:/data" --volume "$scratch/boards:/class-boards:ro" \
        "$container" -- "$@" </dev/null
}

# check WHAT COMMAND... gives the command a minute to come true.
check() {
    local deadline=$((SECONDS + 60))
    until "${@:2}" >"$scratch/said" 2>&1; do
        if [ "$SECONDS" -ge "$deadline" ]; then
            echo "FAILED: $1"
            tail "$scratch/said" "$scratch"/*.log
            exit 1
        fi
        sleep 0.5
    done
    echo "ok: $1"
}

is_healthy() { inside "${health_check[@]}"; }
is_unhealthy() { ! is_healthy; }
has_stored_the_race() { inside escape results --csv | grep Ada; }

# The container's processes are among this machine's, since chroot hides none.
server_pid() { pgrep --exact escape-server | grep -xFf <(ip netns pids "$network"); }
runs_as_its_user() { [ "$(stat -c %u:%g "/proc/$(server_pid)")" = 10001:10001 ]; }

hands_out_its_client() {
    ip netns exec "$network" curl --fail --silent --noproxy '*' \
        "http://127.0.0.1:7080/clients/linux-$(uname -m)/escape-client" |
        cmp - "$files/usr/local/bin/escape-client"
}

start_server() {
    container=$("${buildah[@]}" from --pull-never escape)
    files=$("${buildah[@]}" mount "$container")
    # As Docker does, a new volume takes the owner of the folder that it covers.
    [ -d "$scratch/data" ] || cp -a "$files/data" "$scratch/data"
    inside "${entry_point[@]}" --board lane.txt --tick-ms 30 >"$scratch/server.log" 2>&1 &
    server=$!
}

stop_server() {
    kill -TERM "$(server_pid)"
    wait "$server"
    echo "ok: SIGTERM stops the server, with status 0"
}

stand_in debian:bookworm-slim
stand_in rust:1.95-slim-bookworm --include=gcc,libc6-dev
build_image
mapfile -t entry_point < <(setting '.Entrypoint[]')
mapfile -t health_check < <(setting '.Healthcheck.Test[1:][]')
check "the image's volume is /data" test "$(setting '.Volumes | keys[]')" = /data

install -d -m 755 "$scratch/boards"
printf '3 x 10 0\n##########\n#Y      X#\n##########\n' >"$scratch/boards/lane.txt"
echo '"E"' >"$scratch/boards/east.rhai"
chmod a+r "$scratch"/boards/*

start_server
check "the health check passes" is_healthy
check "the server runs as user 10001" runs_as_its_user
check "students are shown ESCAPE_PUBLIC_HOST" grep 'escape-client lab.test:7000' "$scratch/server.log"
check "the page hands out the image's client" hands_out_its_client
inside escape bot join 127.0.0.1 --name Ada --pilot /class-boards/east.rhai >"$scratch/bot.log" 2>&1 &
check "a pilot's race on a mounted board is stored" has_stored_the_race
check "--out can write" inside escape results --csv --out results.csv
stop_server
check "the health check fails with no server" is_unhealthy

host_key=$(cat "$scratch"/data/escape/ssh_host*)
start_server
check "a new container on the same volume is healthy" is_healthy
check "it has the results" has_stored_the_race
check "it has the SSH host key" test "$(cat "$scratch"/data/escape/ssh_host*)" = "$host_key"
stop_server

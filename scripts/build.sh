#!/usr/bin/env bash
# Builds one system's three programs into target/programs/SYSTEM, and checks that they need nothing
# which that system may lack. Mac programs are built on a Mac, and the others on Linux.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/tools.sh

# Debian 10, Ubuntu 20.04 and RHEL 8 have this glibc or a later one.
oldest_glibc=2.28
# Every DLL that the programs may ask for. All are part of Windows 10.
windows_dlls='advapi32|api-ms-win-core-.*|bcrypt|bcryptprimitives|combase|crypt32|iphlpapi|kernel32'
windows_dlls+='|msvcrt|ntdll|oleaut32|psapi|rpcrt4|secur32|shell32|user32|userenv|ws2_32'

system=${1-}
target=${CARGO_TARGET_DIR:-target}
programs=$target/programs/$system
release=(--release --locked -p escape-server -p escape-client -p escape-cli)
# A whole class downloads the client at once, and symbols would be a good part of it.
export CARGO_PROFILE_RELEASE_STRIP=symbols

# keep TRIPLE [SUFFIX]
keep() {
    mkdir -p "$programs"
    cp "$target/$1"/release/escape{,-server,-client}"${2-}" "$programs"
}

refuse() {
    echo "$1" >&2
    rm -r "$programs"
    exit 1
}

# Zig can link against an older glibc than this machine's.
build_linux() {
    local zig=$tools/zig
    python3 -m venv "$zig"
    "$zig/bin/pip" install --quiet --disable-pip-version-check cargo-zigbuild==0.24.0 ziglang==0.15.2
    PATH=$zig/bin:$PATH cargo zigbuild "${release[@]}" --target "$1.$oldest_glibc"
    keep "$1"

    local needed
    needed=$(readelf --version-info "$programs"/* | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -1)
    printf '%s\n' "$needed" "$oldest_glibc" | sort -V --check=quiet ||
        refuse "The programs need glibc $needed, which is newer than $oldest_glibc."
}

# MinGW's programs use the C library that comes with Windows, and not Visual C++'s.
build_windows() {
    . scripts/windows-target.sh
    cargo build "${release[@]}" --target "$windows"
    keep "$windows" .exe

    local needed
    needed=$(x86_64-w64-mingw32-objdump -p "$programs"/* | grep -oP 'DLL Name: \K.*' | sort -fu)
    if grep -ivxE "($windows_dlls)\.dll" <<<"$needed"; then
        refuse "The programs need the DLLs above, which are not known to come with Windows."
    fi
}

build_macos() {
    rustup target add "$1"
    MACOSX_DEPLOYMENT_TARGET=11.0 cargo build "${release[@]}" --target "$1"
    keep "$1"
}

case $system in
    linux-x86_64 | linux-aarch64) build_linux "${system#*-}-unknown-linux-gnu" ;;
    macos-x86_64 | macos-aarch64) build_macos "${system#*-}-apple-darwin" ;;
    windows-x86_64) build_windows ;;
    *)
        echo "Usage: scripts/build.sh {linux,macos}-{x86_64,aarch64} | windows-x86_64" >&2
        exit 2
        ;;
esac

# shellcheck shell=bash
# Starts a Wine of this script's own, which ends with the script. Source scripts/windows-target.sh
# first.

debian wine wine64

WINEPREFIX=$(mktemp -d)
export WINEPREFIX WINEDEBUG=-all
# No offers to download .NET or a browser, no desktop menus, and no debugger after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
unset DISPLAY WAYLAND_DISPLAY

stop_wine() {
    wineserver --kill || true
    wineserver --wait
    rm -rf "$WINEPREFIX"
}
trap stop_wine EXIT

# Started by a test, Wine's services would hold that test's pipes open.
wineserver --persistent 2>/dev/null
wineboot --init </dev/null >"$WINEPREFIX/boot.log" 2>&1 || { cat "$WINEPREFIX/boot.log" && exit 1; }

stand_in=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -f "$stand_in" ]; then
    x86_64-w64-mingw32-gcc -shared .ci/wine/bcryptprimitives.c -ladvapi32 -o "$stand_in"
fi

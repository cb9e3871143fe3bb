# shellcheck shell=bash
# The tests that need more than Rust: browsers, SSH clients, compilers, network namespaces

. .ci/tools.sh
debian chromium firefox-esr \
    openssh-client putty-tools dropbear-bin python3-paramiko \
    python3 g++ default-jdk-headless bubblewrap \
    iproute2 nginx-light openssl curl
node_packages .ci/web

skip=(--skip wine::)
if [ -d ../shared/course ]; then
    export ESCAPE_COURSE=$PWD/../shared/course
else
    skip+=(--skip every_file_of_the_course)
fi
cargo test --workspace --locked --tests -- --ignored "${skip[@]}"

name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
      - run: rustup override set 1.95
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo test --workspace --locked

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, target: x86_64-unknown-linux-gnu, runner: ubuntu-latest }
          - { system: linux-aarch64, target: aarch64-unknown-linux-gnu, runner: ubuntu-latest }
          - { system: windows-x86_64, target: x86_64-pc-windows-gnu, runner: ubuntu-latest }
          - { system: macos-aarch64, target: aarch64-apple-darwin, runner: macos-latest }
          - { system: macos-x86_64, target: x86_64-apple-darwin, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --target ${{ matrix.target }}
      - run: rustup override set 1.95
      - if: matrix.system == 'windows-x86_64'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32
      - run: scripts/build.sh ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: programs-${{ matrix.system }}
          path: target/programs

  # Last and in one place, since every archive holds the clients of all five systems.
  pack:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup override set 1.95
      - uses: actions/download-artifact@v5
        with:
          pattern: programs-*
          merge-multiple: true
          path: target/programs
      - run: scripts/pack.sh
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: target/dist

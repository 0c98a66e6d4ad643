name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        suite: [run, optimized, bevy, install, platforms, c, csharp, js, godot]
    runs-on: ubuntu-latest
    # The scripts install Debian's packages, and this is the oldest Rust that the crates promise.
    container: rust:1.95-bookworm
    timeout-minutes: 120
    env:
      CARGO_TARGET_DIR: /cache/watchkeep/target
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-dotnet@v4
        if: matrix.suite == 'run' || matrix.suite == 'csharp'
        with:
          dotnet-version: 10.0.x
      - uses: actions/cache@v4
        with:
          path: /cache/watchkeep
          key: ${{ matrix.suite }}-${{ hashFiles('Cargo.lock') }}
      - run: rustup component add clippy rustfmt
      - run: .ci/${{ matrix.suite }}

name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The C package, and the native libraries that the C# and Godot packages hold.
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, runtime: linux-x64, library: lib/libwatchkeep.so }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, runtime: win-x64, library: bin/watchkeep.dll }
          - { os: macos-latest, target: aarch64-apple-darwin, runtime: osx-arm64, library: lib/libwatchkeep.dylib }
          - { os: macos-latest, target: x86_64-apple-darwin, runtime: osx-x64, library: lib/libwatchkeep.dylib }
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target ${{ matrix.target }}
      - run: bindings/c/build out ${{ matrix.target }} --locked
      - run: |
          mkdir -p runtimes/${{ matrix.runtime }}/native
          cp out/watchkeep/${{ matrix.library }} runtimes/${{ matrix.runtime }}/native
      - run: bindings/godot/build ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: c-${{ matrix.runtime }}
          path: out/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.runtime }}
          path: |
            runtimes
            bindings/godot/dist/addons/watchkeep/bin

  # The packages that serve every platform.
  portable:
    needs: native
    runs-on: ubuntu-latest
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          pattern: libraries-*
          merge-multiple: true
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
      - run: bindings/csharp/build out runtimes
      - run: bindings/js/build out
      - run: bindings/godot/build --pack && cp bindings/godot/dist/watchkeep-godot.zip out
      - uses: actions/upload-artifact@v4
        with:
          name: csharp-js-godot
          path: out

name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable && rustup target add "$TARGET"
      - run: pip install 'maturin[zig]'
      - name: Build the wheel
        run: |
          flags=()
          if [ "$RUNNER_OS" = Linux ]; then flags=(--zig --compatibility manylinux2014); fi
          maturin build --release --locked --target "$TARGET" --out dist "${flags[@]}"
      - name: Build the command
        run: |
          cargo build --release --locked --target "$TARGET"
          program=gridmill
          if [ "$RUNNER_OS" = Windows ]; then program=gridmill.exe; fi
          cp "target/$TARGET/release/$program" .
          tar -czf "dist/gridmill-$TARGET.tar.gz" "$program" LICENSE-MIT LICENSE-APACHE
      - if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

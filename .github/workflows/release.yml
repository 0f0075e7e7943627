# Builds everything that users download. For a tag, it puts the files in a draft release.
# It publishes to no registry and deploys no site.
name: Release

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
  native:
    name: Program and wheel for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update
      - name: Build and try the program
        env:
          NAME: tilewise-${{ matrix.target }}
        run: |
          cargo install --locked --path crates/tilewise-cli --no-track --root "$NAME"
          test "$("$NAME/bin/tilewise" solve '1 2 3/0 4 6/7 5 8')" = rdr
          cp -R README.md docs LICENSE-APACHE LICENSE-MIT THIRD-PARTY-LICENSES "$NAME"
          mkdir dist
          python -m "$FORMAT" --create "dist/$NAME.$ENDING" "$NAME"
          rm -rf target
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --locked --out dist
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          test "$(tilewise solve '1 2 3/0 4 6/7 5 8')" = rdr
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
    env:
      FORMAT: ${{ contains(matrix.target, 'windows') && 'zipfile' || 'tarfile' }}
      ENDING: ${{ contains(matrix.target, 'windows') && 'zip' || 'tar.gz' }}

  portable:
    name: Site, npm package and source archive
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - run: |
          web/build
          tar -czf dist/tilewise-site.tar.gz -C dist site
          rm -r dist/site
          pipx run --spec 'maturin>=1.12,<2' maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag dist/*

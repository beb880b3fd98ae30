# A tag such as v1.2.3 builds and tries every package, and attaches them to a draft release. Running the
# workflow by hand on that tag, with `publish` ticked, also sends them to the three registries.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the crates, the wheels and the npm package
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  wheels:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2014"
      - run: pip install dist/*.whl -r bindings/python/requirements.txt
      - run: python -m pytest -q
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  archives:
    strategy:
      matrix:
        # The oldest Ubuntu, so that the libraries need no recent C library.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y luajit
      - if: runner.os == 'macOS'
        run: brew install luajit
      - run: cargo xtask release --out dist c lua command
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.os }}
          path: dist

  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: cargo xtask release --out dist js
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist/source
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist

  attach:
    if: github.event_name == 'push'
    needs: [test, wheels, archives, portable]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md dist/*.* dist/source/*
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    if: inputs.publish && github.ref_type == 'tag'
    needs: [test, wheels, archives, portable]
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: cargo publish --locked --package carom --package carom-levels --package carom-cli
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
      - run: mv dist/*.whl dist/source
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: dist/source
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: |
          registry="$(npm config get registry)"
          npm publish ./dist/*.tgz "--${registry#https:}:_authToken=$NPM_TOKEN"
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}

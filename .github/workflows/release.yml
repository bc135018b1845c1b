# A version's tag builds the command, its wheels, the VS Code extension and the playground, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  command:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # On Linux it builds against an old glibc, so that the command runs on old systems too.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Archive the command on its own, and try it
        run: |
          cargo install --locked --path . --root "$RUNNER_TEMP/command" --target-dir "$RUNNER_TEMP/target"
          mkdir "puzzle-$TARGET"
          cp -r "$RUNNER_TEMP"/command/bin/puzzle* LICENSE README.md CHANGELOG.md docs puzzles "puzzle-$TARGET"
          chmod +x "puzzle-$TARGET"/puzzle*
          "puzzle-$TARGET/puzzle" run puzzles/farmer.puzzle --bfs
          tar -czf "dist/puzzle-$TARGET.tar.gz" "puzzle-$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v7
        with:
          name: extension
          path: editors/vscode/puzzle.vsix

  playground:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup target add wasm32-unknown-unknown
      - run: playground/build
      - uses: actions/upload-artifact@v7
        with:
          name: playground
          path: playground.html

  draft:
    if: github.ref_type == 'tag'
    needs: [command, extension, playground]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

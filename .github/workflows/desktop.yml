name: Desktop packages

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: Linux
            runner: ubuntu-24.04
            app: /opt/Parley/parley-desktop
            display: xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24'
          - system: macOS
            runner: macos-15
            app: dist/mac-arm64/Parley.app/Contents/MacOS/Parley
          - system: Windows
            runner: windows-2025
            app: dist/win-unpacked/Parley.exe
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      # The only install script builds SQLite for Node 20, which the packages leave out.
      - run: npm ci --ignore-scripts
      - run: npm run dist
        env:
          # Or electron-builder would skip even the ad-hoc signature on a pull request. There is no key to leak.
          CSC_FOR_PULL_REQUEST: true
      - name: Install the .deb, with its AppArmor profile
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes ./dist/*.deb
      - name: Launch the package
        run: ${{ matrix.display }} npm run test:electron
        env:
          PARLEY_APP: ${{ matrix.app }}
      - uses: actions/upload-artifact@v4
        with:
          name: parley-${{ matrix.system }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.AppImage
            dist/*.dmg
            dist/*.exe

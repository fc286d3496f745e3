name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      BROKERLAB_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      BROKERLAB_MAINTAINER: ${{ github.repository_owner }} <${{ github.repository_owner }}@users.noreply.github.com>
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm test

      - name: Test the window, with its sandbox on
        if: ${{ !cancelled() && runner.os == 'Linux' }}
        run: |
          npx install-electron
          sudo chown root node_modules/electron/dist/chrome-sandbox
          sudo chmod 4755 node_modules/electron/dist/chrome-sandbox
          xvfb-run --auto-servernum npm run test:electron
      - name: Test the window
        if: ${{ !cancelled() && runner.os != 'Linux' }}
        run: npm run test:electron

      - run: npm run installers
      - run: npm run archive
      - uses: actions/upload-artifact@v4
        with:
          name: brokerlab-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: |
            dist/brokerlab-*
            dist/installers/brokerlab-*

name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        phases: [linters typescript, go, chromium, firefox, webkit]
    env:
      # The runner ships it. Its "chromium" may be a snap wrapper.
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: tools/lint/go.mod
          cache-dependency-path: "**/go.sum"
      - uses: actions/setup-node@v7
        with:
          node-version: 20
          cache: npm
      # The runner ships Firefox too.
      - if: matrix.phases == 'webkit'
        run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb xauth
      - run: scripts/test --all ${{ matrix.phases }}

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian 12 packages every release of MLIR that the tests compare with.
    container: python:${{ matrix.python }}-bookworm
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13", "3.15"]
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/install-reference
      - run: make check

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
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v2 # .ci/newest-python gets its Python with it
        with:
          init-shell: none
      - run: bash .ci/run --without-corpora

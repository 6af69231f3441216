name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test-and-build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs the C library that it was built with, so Linux builds on Debian 12.
          - system: linux
            runner: ubuntu-latest
            container: python:3.11-bookworm
          - system: windows
            runner: windows-latest
          - system: macos
            runner: macos-latest
          # The newest Python that the README promises is tested, and builds nothing.
          - system: linux-newest-python
            runner: ubuntu-latest
            container: python:3.15
            tests-only: true
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"

      - name: Test
        run: .ci/run

      - name: Install Inno Setup
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        run: choco upgrade innosetup --yes --no-progress

      - name: Build, and try the frozen program
        id: build
        if: ${{ !cancelled() && !matrix.tests-only }}
        run: python packaging/bootstrap.py build

      - name: Keep the installers
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        uses: actions/upload-artifact@v6
        with:
          name: battleboard-${{ matrix.system }}
          path: dist/
          compression-level: 0
          if-no-files-found: error

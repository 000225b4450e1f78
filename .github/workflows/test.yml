name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  SE_AVOID_STATS: "true"

jobs:
  # The tests drive Chrome through its DevTools protocol, so Firefox is tried only by the next job.
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]  # the oldest that is supported, and the newest
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python run.py test -ra

  play:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
        browser: [chrome, firefox]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"  # the newest for which Numba has a build on Intel Macs
      - run: python -m pip install .
      - name: Win all three games with the installed package
        working-directory: ${{ runner.temp }}
        run: |
          echo 'browser: {name: ${{ matrix.browser }}}' >config.yaml
          autordle play --local --headless --seed 1 --json --config config.yaml | tee games.json
          [ "$(grep -c '"won": true' games.json)" = 3 ]

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: .ci/lowest

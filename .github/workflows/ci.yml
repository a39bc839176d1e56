name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check-and-test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          # The last one runs ojpack; the others judge the bundles.
          python-version: |
            3.8
            3.13
            3.11
      - run: bash .ci/run

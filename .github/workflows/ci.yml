name: CI
on: [push, pull_request]

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - name: Check and test
        if: runner.os == 'Linux'
        run: bash .ci/run
        env:
          # The sample of SingleStepTests is not part of the repository.
          MAY_LACK: SingleStepTests
      - name: Test
        if: runner.os != 'Linux'
        run: cargo xtask test --locked
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: ayocpc-${{ runner.os }}
          path: target/dist/*.zip

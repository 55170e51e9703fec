# Copy this to .github/workflows/ in your project, and set AYOCPC_URL to ayocpc's repository.
name: test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install --yes pasmo
      - run: cargo install --locked --no-default-features --git "$AYOCPC_URL" ayocpc
        env:
          AYOCPC_URL: ${{ vars.AYOCPC_URL }}
      - run: pasmo --amsdos sprite.asm sprite.bin sprite.sym
      - run: ayocpc test tests --junit results.xml
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: results
          path: |
            results.xml
            tests/*.png

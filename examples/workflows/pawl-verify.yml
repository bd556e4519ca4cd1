# Judges a pull request with Pawl's gate. It needs no model and no secret.
# Replace OWNER, and install your project's dependencies where marked.
name: Pawl verify

# Never pull_request_target: the gate runs the pull request's code.
on: pull_request

permissions:
  contents: read

env:
  PAWL: git+https://github.com/OWNER/pawl.git

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global "$PAWL"
      # Install your project's dependencies here.
      - id: verify
        env:
          BASE: ${{ github.base_ref }}
        run: pawl verify --base "origin/$BASE"
      - name: Show the receipt
        if: ${{ !cancelled() }}
        run: |
          shopt -s nullglob
          for receipt in .claude/pawl/runs/verify-*/receipt.md; do cat "$receipt"; done >>"$GITHUB_STEP_SUMMARY"

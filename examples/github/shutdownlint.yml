# `make workflow`, in a clone of shutdownlint, prints this with the repository and the commit filled in.
name: shutdownlint

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Without a baseline, or with one that .shutdownlint.yaml names, drop -baseline.
  FLAGS: -all-modules -baseline .shutdownlint-baseline.json

jobs:
  shutdownlint:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write # for the upload
      actions: read # for the upload, in a private repository
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: your-org/shutdownlint
          ref: 'COMMIT' # a newer one may have new rules
          path: .shutdownlint
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - name: Install shutdownlint
        run: make -C .shutdownlint install

      - name: Annotate the findings
        run: shutdownlint ${{ env.FLAGS }} -format github

      # These two steps run where the repository's variable CODE_SCANNING is true.
      - name: Write SARIF
        id: sarif
        if: ${{ !cancelled() && vars.CODE_SCANNING == 'true' }}
        run: shutdownlint ${{ env.FLAGS }} -format sarif > shutdownlint.sarif || test $? -eq 1
      - name: Upload SARIF
        if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: shutdownlint.sarif

# Copy to .github/workflows/, and name your copy of shutdownlint below.
name: shutdownlint

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  shutdownlint:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write # for the last step
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: your-org/shutdownlint
          path: .shutdownlint
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - name: Install shutdownlint
        run: make -C .shutdownlint install

      - name: Annotate the findings
        run: shutdownlint -format github ./...

      # Remove these two steps if the repository has no code scanning.
      - name: Write SARIF
        id: sarif
        if: ${{ !cancelled() }}
        run: shutdownlint -format sarif ./... > shutdownlint.sarif || test $? -eq 1
      - name: Upload SARIF
        if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: shutdownlint.sarif

# `golangci-lint custom` reads this, and builds bin/golangci-lint-custom with the plugin in it.
version: v2.15.0
name: golangci-lint-custom
destination: bin
plugins:
  - module: github.com/shutdownlint/shutdownlint
    import: github.com/shutdownlint/shutdownlint/golangci
    path: ../shutdownlint # your clone

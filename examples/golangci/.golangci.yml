version: "2"

linters:
  enable:
    - shutdownlint
  settings:
    custom:
      shutdownlint:
        type: module
        description: Finds shutdown defects in Kubernetes controllers.
        # All optional. These are the defaults.
        settings:
          enable: []
          disable: []
          deleteerr:
            funcs: []
          resttimeout:
            strict: false
            timeout: 30s

# Without these, golangci-lint shows one issue a line, and three with the same text.
issues:
  uniq-by-line: false
  max-same-issues: 0

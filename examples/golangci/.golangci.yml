version: "2"

linters:
  enable:
    - shutdownlint
  settings:
    custom:
      shutdownlint:
        type: module
        description: Finds shutdown defects in Kubernetes controllers.
        # Optional. What is set here outweighs .shutdownlint.yaml.
        settings:
          enable: []
          disable: []

# Without these, golangci-lint shows one issue a line, and three with the same text.
issues:
  uniq-by-line: false
  max-same-issues: 0

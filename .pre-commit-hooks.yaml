# A finding can arise in a package that did not change, so both hooks check the whole module.
- id: shutdownlint
  name: shutdownlint
  description: Report shutdown defects in Kubernetes controllers.
  entry: shutdownlint
  language: golang
  types: [go]
  pass_filenames: false

- id: shutdownlint-fix
  name: shutdownlint -fix
  description: Repair shutdown defects in Kubernetes controllers, and report the rest.
  entry: shutdownlint -fix
  language: golang
  types: [go]
  pass_filenames: false

# A finding can arise in a package that did not change, so both hooks check every module.
- id: shutdownlint
  name: shutdownlint
  description: Report shutdown defects in Kubernetes controllers.
  entry: shutdownlint -all-modules
  language: golang
  types: [go]
  pass_filenames: false

- id: shutdownlint-fix
  name: shutdownlint -fix
  description: Repair shutdown defects in Kubernetes controllers, and report the rest.
  entry: shutdownlint -all-modules -fix
  language: golang
  types: [go]
  pass_filenames: false

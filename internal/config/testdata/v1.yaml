# A sample of version 1. Add to it, and never take away.
version: 1
enable: [managerwait]
disable:
  - ctxwait # too many for now
rules:
  resttimeout: {timeout: 1m, level: error}
  deleteerr:
    funcs: [os.Remove, os.RemoveAll]
exclude:
  - paths: [hack/**, "**/*_gen.go"]
  - paths: [cmd/migrate/**]
    rules: [resttimeout]
baseline: ci/baseline.json
models:
  - {func: example.com/cloud.Client.Drop, effect: deletes}
  - func: example.com/log.(*Logger).Die
    effect: [logs, exits]

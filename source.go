// Package shutdownlint carries the rules' source, for the command to build them into gopls. The Go
// API is package [github.com/shutdownlint/shutdownlint/analyzers].
package shutdownlint

import "embed"

// Source is a Go module that holds package analyzers.
//
//go:embed go.mod analyzers internal/baseline internal/catalog internal/config internal/editor
//go:embed internal/finding internal/gofmt internal/policy internal/ruleset internal/tree
var Source embed.FS

// Package shutdownlint carries the rules' source, for the command to build them into gopls. The Go
// API is package [github.com/shutdownlint/shutdownlint/analyzers].
package shutdownlint

import "embed"

// Source is a Go module that holds package analyzers.
//
//go:embed go.mod analyzers internal/catalog internal/finding internal/gofmt
var Source embed.FS

// Package output prints findings in the command's formats.
package output

import (
	"encoding/json"
	"io"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// A Report is all that a format may print.
type Report struct {
	Findings []finding.Finding    // sorted; files are relative to the working directory, with slashes
	Rules    []*analysis.Analyzer // those that were on
	Version  string
	Source   func(file string) []byte // the content that a finding's positions refer to
	Problems []string                 // why some code was not analysed; already on standard error
}

// A Format writes a report.
type Format func(io.Writer, Report) error

// Formats holds the values of -format.
var Formats = map[string]Format{
	"github": forGitHub(writeGitHub),
	"json":   writeJSON,
	"sarif":  forGitHub(writeSARIF),
	"text":   writeText,
}

// Names returns the formats' names, sorted.
func Names() []string { return slices.Sorted(maps.Keys(Formats)) }

func writeJSON(w io.Writer, report Report) error {
	return encodeJSON(w, append([]finding.Finding{}, report.Findings...))
}

func encodeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

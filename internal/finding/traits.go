package finding

import (
	"cmp"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Traits is what a rule says of a finding that an analysis.Diagnostic has no room for.
type Traits struct {
	Level Level `json:"level"`
	// Fingerprint is "HASH:N". The hash is the same wherever the code moves in its function, and N
	// counts the twins that share it.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Context tells twins apart, by a word for each piece of the code around the finding.
	Context  string `json:"-"`
	Function string `json:"-"`
}

// TraitsOf returns the traits of a diagnostic, given the result of the pass that reported it.
func TraitsOf(result any, d analysis.Diagnostic) Traits {
	var traits Traits
	if rule, ok := result.(interface {
		Traits(analysis.Diagnostic) Traits
	}); ok {
		traits = rule.Traits(d)
	}
	traits.Level = cmp.Or(traits.Level, Error)
	return traits
}

// Hash returns the part of the fingerprint that twins share.
func (t Traits) Hash() string {
	hash, _, _ := strings.Cut(t.Fingerprint, ":")
	return hash
}

// A Level says how much a finding matters. Its values are also SARIF's and GitHub's.
type Level string

// The levels.
const (
	Error   Level = "error"
	Warning Level = "warning"
)

// Levels lists the levels' names.
var Levels = []string{string(Error), string(Warning)}

// AtLeast reports whether l matters as much as other, or more.
func (l Level) AtLeast(other Level) bool { return l == Error || other == Warning }

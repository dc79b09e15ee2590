package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

// A reader walks a YAML document, and gathers what is wrong with it, each fault with its line.
type reader struct {
	path   string
	faults []error
}

func (r *reader) fail(at *yaml.Node, err error) {
	r.faults = append(r.faults, fmt.Errorf("%s:%d: %w", r.path, at.Line, err))
}

func (r *reader) failf(at *yaml.Node, format string, args ...any) {
	r.fail(at, fmt.Errorf(format, args...))
}

// document returns the text's only document, which is null if there is none.
func (r *reader) document(text []byte) *yaml.Node {
	root := &yaml.Node{}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var next yaml.Node
		switch err := decoder.Decode(&next); {
		case errors.Is(err, io.EOF):
			return root
		case err != nil:
			r.failSyntax(err, text)
			return &yaml.Node{}
		case isNull(root):
			root = next.Content[0]
		case !isNull(next.Content[0]):
			r.failf(&next, "a second document starts here; remove the --- line")
		}
	}
}

var syntaxError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

func (r *reader) failSyntax(err error, text []byte) {
	parts := syntaxError.FindStringSubmatch(err.Error())
	place, problem := strings.TrimSuffix(r.path+":"+parts[1], ":"), parts[2]
	switch {
	case strings.Contains(problem, "alphabetic or numeric"), strings.Contains(problem, "unknown anchor"):
		problem += "; put quotes around a pattern that starts with *"
	case bytes.Contains(text, []byte("\n\t")):
		problem += "; indent with spaces, not tabs"
	case bytes.ContainsRune(text, '\u00a0'):
		problem += "; the file has no-break spaces, which YAML takes for letters"
	}
	r.faults = append(r.faults, fmt.Errorf("%s: not valid YAML: %s", place, problem))
}

func isNull(n *yaml.Node) bool { return n.IsZero() || n.ShortTag() == "!!null" }

func target(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// entries yields the keys and values of a map, but for keys that are repeated or not among the valid ones.
func (r *reader) entries(n *yaml.Node, kind string, valid []string) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if n.Kind != yaml.MappingNode && !isNull(n) {
			r.failf(n, "want a map here, such as {%s: ...}", valid[0])
			return
		}
		lines := map[string]int{}
		for pair := range slices.Chunk(n.Content, 2) {
			key := target(pair[0])
			if first := lines[key.Value]; first != 0 {
				r.failf(key, "%q is set on line %d already", key.Value, first)
			} else if lines[key.Value] = key.Line; r.isOneOf(key, kind, valid) && !yield(key, target(pair[1])) {
				return
			}
		}
	}
}

// items returns the members of a list. Any other value stands for a list of one.
func items(n *yaml.Node) (all []*yaml.Node) {
	members := n.Content
	if n.Kind != yaml.SequenceNode {
		members = []*yaml.Node{n}
	}
	for _, member := range members {
		if !isNull(member) {
			all = append(all, target(member))
		}
	}
	return all
}

func (r *reader) isScalar(n *yaml.Node) bool {
	if n.Kind != yaml.ScalarNode {
		r.failf(n, "want a single value here, not a list or a map")
	}
	return n.Kind == yaml.ScalarNode
}

func (r *reader) isOneOf(n *yaml.Node, kind string, valid []string) bool {
	if r.isScalar(n) && !slices.Contains(valid, n.Value) {
		r.fail(n, ruleset.Unknown(kind, n.Value, valid))
	}
	return slices.Contains(valid, n.Value)
}

// names returns a list of valid names.
func (r *reader) names(n *yaml.Node, kind string, valid []string) (names []string) {
	for _, item := range items(n) {
		if r.isOneOf(item, kind, valid) {
			names = append(names, item.Value)
		}
	}
	return names
}

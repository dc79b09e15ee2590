package report

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/catalog"
)

const (
	directiveRule    = "directive"
	ignorePrefix     = "//shutdownlint:ignore"
	fileIgnorePrefix = "//shutdownlint:file-ignore"
	linterName       = "shutdownlint"
)

// Options are the directive rule's flags, which every rule obeys.
var Options = struct {
	Nolint bool // honour //nolint:shutdownlint
	Unused bool // report a directive that silences nothing
}{Nolint: true, Unused: true}

// A Directive is a comment that asks to silence findings.
type Directive struct {
	Comment           *ast.Comment
	Rules             []string
	Reason            string
	Misspelt          string // what it should start with, if it does not
	nolint, wholeFile bool
	reach             reach
}

// Unknown returns the names that are no rule's.
func (d *Directive) Unknown() []string {
	return slices.DeleteFunc(slices.Clone(d.Rules), func(name string) bool { return catalog.Levels[name] != "" })
}

// LacksReason reports whether the directive is ours and does not say why.
func (d *Directive) LacksReason() bool { return !d.nolint && d.Reason == "" }

func (d *Directive) isWellFormed() bool {
	return d.nolint || len(d.Rules) > 0 && d.Misspelt == "" && !d.LacksReason() && len(d.Unknown()) == 0
}

func (d *Directive) silences(rule string) bool {
	if d.nolint {
		return Options.Nolint
	}
	return slices.Contains(d.Rules, rule) && d.isWellFormed()
}

// directiveStart also matches the ways in which people mistype a directive.
var directiveStart = regexp.MustCompile(`^(/[/*] *shutdownlint ?: ?(ignore|file-ignore|ignore-file))(?:\s|$)`)

// parseDirective reads one comment. It returns nil for a comment that does not address us.
func parseDirective(text string) *Directive {
	if isNolint(text) {
		return &Directive{nolint: true}
	}
	if !strings.Contains(text, linterName) {
		return nil
	}
	start := directiveStart.FindStringSubmatch(text)
	if start == nil {
		return nil
	}
	d, prefix := &Directive{wholeFile: start[2] != "ignore"}, ignorePrefix
	if d.wholeFile {
		prefix = fileIgnorePrefix
	}
	if start[1] != prefix {
		d.Misspelt = prefix
	}
	d.Rules, d.Reason = cutList(text[len(start[1]):])
	return d
}

// isNolint reads a comment as golangci-lint does, for which one that names no linter means all of them.
func isNolint(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, "/ "), "nolint")
	if !ok || rest == "" || rest[0] != ':' {
		return ok && (rest == "" || rest[0] == ' ')
	}
	linters, _ := cutList(strings.ToLower(strings.ReplaceAll(rest[1:], "//", " //")))
	return slices.Contains(linters, linterName) || slices.Contains(linters, "all")
}

// cutList splits "a,b, c some words" into its leading list and the words.
func cutList(text string) (names []string, words string) {
	fields := strings.Fields(text)
	for len(fields) > 0 && !strings.HasPrefix(fields[0], "//") {
		field := fields[0]
		fields = fields[1:]
		names = append(names, strings.FieldsFunc(field, func(r rune) bool { return r == ',' })...)
		if !strings.HasSuffix(field, ",") {
			break
		}
	}
	return names, strings.Trim(strings.Join(fields, " "), "/ ")
}

package report

import (
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

const (
	directiveRule = "directive"
	ignorePrefix  = "//shutdownlint:ignore"
	nolintPrefix  = "//nolint:"
	linterName    = "shutdownlint"
)

// Names lists the rules that a directive may name.
var Names = []string{
	"ctxwait",
	"deadctx",
	"deleteerr",
	"deletefallthrough",
	"deletegate",
	"deletenotfound",
	"detachedctx",
	directiveRule,
	"envtestleak",
	"envtestmask",
	"envteststop",
	"exitskips",
	"finalizeradd",
	"finalizererr",
	"finalizerorder",
	"finalizerstore",
	"httptimeout",
	"jobpods",
	"leaserelease",
	"lookuperr",
	"managerctx",
	"managerwait",
	"neverstop",
	"queueshutdown",
	"resttimeout",
	"sigterm",
	"stoperr",
	"tombstone",
	"watchstop",
	"watchtimeout",
}

// Options are the directive rule's flags, which every rule obeys.
var Options = struct {
	Nolint bool // honour //nolint:shutdownlint
	Unused bool // report a directive that silences nothing
}{Nolint: true, Unused: true}

// A Directive is a comment that asks to silence findings on one line.
type Directive struct {
	Comment *ast.Comment
	Rules   []string
	Reason  string
	nolint  bool
	file    string
	line    int
}

// Unknown returns the names that are no rule's.
func (d *Directive) Unknown() []string {
	return slices.DeleteFunc(slices.Clone(d.Rules), func(name string) bool { return slices.Contains(Names, name) })
}

// LacksReason reports whether the directive is ours and does not say why.
func (d *Directive) LacksReason() bool { return !d.nolint && d.Reason == "" }

func (d *Directive) silences(rule string) bool {
	if d.nolint {
		return Options.Nolint
	}
	return slices.Contains(d.Rules, rule) && !d.LacksReason() && len(d.Unknown()) == 0
}

// parseDirective reads one comment. It returns nil for a comment that does not address us.
func parseDirective(text string) *Directive {
	if rest, ok := strings.CutPrefix(text, nolintPrefix); ok {
		if linters, _ := cutList(rest); slices.Contains(linters, linterName) {
			return &Directive{nolint: true}
		}
		return nil
	}
	rest, ok := strings.CutPrefix(text, ignorePrefix)
	if !ok || (rest != "" && rest[0] != ' ' && rest[0] != '\t') {
		return nil
	}
	rules, reason := cutList(rest)
	return &Directive{Rules: rules, Reason: reason}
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

var directivesAnalyzer = &analysis.Analyzer{
	Name:       "shutdownlintdirectives",
	Doc:        "collect the comments that silence shutdownlint",
	ResultType: reflect.TypeFor[[]*Directive](),
	Run: func(pass *analysis.Pass) (any, error) {
		var all []*Directive
		if source.IsOwn(pass) {
			for _, file := range pass.Files {
				all = append(all, directivesIn(pass.Fset, file)...)
			}
		}
		return all, nil
	},
}

func directivesIn(fset *token.FileSet, file *ast.File) []*Directive {
	var found []*Directive
	var code map[int]bool
	for _, group := range file.Comments {
		for _, comment := range group.List {
			d := parseDirective(comment.Text)
			if d == nil {
				continue
			}
			if code == nil {
				code = linesWithCode(fset, file)
			}
			at := fset.Position(comment.Pos())
			d.Comment, d.file, d.line = comment, at.Filename, at.Line
			if !code[at.Line] {
				d.line++
			}
			found = append(found, d)
		}
	}
	// Directives stacked above a line all apply to it.
	for i := len(found) - 2; i >= 0; i-- {
		if below := found[i+1]; !code[found[i].line] && fset.Position(below.Comment.Pos()).Line == found[i].line {
			found[i].line = below.line
		}
	}
	return found
}

func linesWithCode(fset *token.FileSet, file *ast.File) map[int]bool {
	lines := map[int]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		if _, comment := n.(*ast.CommentGroup); comment || n == nil {
			return false
		}
		lines[fset.Position(n.Pos()).Line] = true
		lines[fset.Position(n.End()).Line] = true
		return true
	})
	return lines
}

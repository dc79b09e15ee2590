package report

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

var directivesAnalyzer = &analysis.Analyzer{
	Name:       "shutdownlintdirectives",
	Doc:        "collect the comments that silence shutdownlint",
	FactTypes:  []analysis.Fact{new(silences)},
	ResultType: reflect.TypeFor[directives](),
	Run:        func(pass *analysis.Pass) (any, error) { return collect(pass), nil },
}

// directives holds a package's own, and the effect of those in the packages that it imports.
type directives struct {
	own      []*Directive
	imported map[string][]silence // by import path
}

// silences covers a package and all that it imports from the user's module, because go vet and gopls
// hand a pass the package facts of its direct imports only. A package with no directive is left out.
type silences struct {
	Paths []string // sorted
	Of    [][]silence
}

func (*silences) AFact() {}

// A silence is what a well-formed directive does.
type silence struct {
	Reach reach
	Rules []string // none for every rule
}

func collect(pass *analysis.Pass) directives {
	found := directives{imported: map[string][]silence{}}
	if !source.IsOwn(pass) {
		return found
	}
	for _, imported := range pass.Pkg.Imports() {
		var fact silences
		pass.ImportPackageFact(imported, &fact)
		for i, path := range fact.Paths {
			found.imported[path] = fact.Of[i]
		}
	}
	for _, file := range pass.Files {
		found.own = append(found.own, directivesIn(pass.Fset, file)...)
	}
	for _, d := range found.own {
		if path := pass.Pkg.Path(); d.isWellFormed() {
			found.imported[path] = append(found.imported[path], silence{d.reach, d.Rules})
		}
	}
	fact := silences{Paths: slices.Sorted(maps.Keys(found.imported))}
	for _, path := range fact.Paths {
		fact.Of = append(fact.Of, found.imported[path])
	}
	if len(fact.Paths) > 0 {
		pass.ExportPackageFact(&fact)
	}
	return found
}

// OriginAt returns a Finding's Origins for a defect that lies at a node, which may be nil.
func OriginAt(n *mir.Node) []source.Origin {
	if n == nil || n.Line == 0 {
		return nil
	}
	return []source.Origin{n.Origin()}
}

// byOrigin returns a finding for each origin that no directive covers.
func (p *Pass) byOrigin(f Finding) (each []Finding) {
	if len(f.Origins) == 0 {
		return []Finding{f}
	}
	for _, origin := range f.Origins {
		switch {
		case p.silencedAt(origin) && (Options.Nolint || !p.underNolint(f.At.Pos())): // or nolintlint would call that one unused
			directive := "a directive"
			if !p.silenced(f.At.Pos()) {
				directive += fmt.Sprintf(" at %s:%d", filepath.Base(origin.File), origin.Line)
			}
			p.mute(f, directive)
		case origin.Package == p.Pkg.Path():
			each = append(each, f)
		default:
			each = append(each, p.naming(origin, f))
		}
	}
	return each
}

func (p *Pass) naming(origin source.Origin, f Finding) Finding {
	f.imported = origin
	f.Message += fmt.Sprintf(" (origin: %s, %s:%d)", origin.Func, filepath.Base(origin.File), origin.Line)
	f.Related = append([]Place{{At: lineStart(p.Fset, origin.File, origin.Line), Message: "the origin is here"}}, f.Related...)
	return f
}

// silencedAt honours //nolint under golangci-lint too, which looks for it at the finding only.
func (p *Pass) silencedAt(origin source.Origin) bool {
	if origin.Package == p.Pkg.Path() && p.silencedLine(origin.File, origin.Line) {
		return true
	}
	return slices.ContainsFunc(p.directives.imported[origin.Package], func(s silence) bool {
		return s.Reach.covers(origin.File, origin.Line) && (len(s.Rules) == 0 || slices.Contains(s.Rules, p.rule))
	})
}

// lineStart returns a node at the start of a line of a file that the host may not have parsed.
func lineStart(fset *token.FileSet, name string, line int) ast.Node {
	file := fset.AddFile(name, -1, line)
	for offset := range line {
		file.AddLine(offset)
	}
	return &ast.BadExpr{From: file.LineStart(line), To: file.LineStart(line)}
}

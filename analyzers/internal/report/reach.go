package report

import (
	"go/ast"
	"go/token"
	"math"
	"path/filepath"
	"slices"
)

// A reach is the lines of a file that a directive covers.
type reach struct {
	File     string // the base name
	From, To int
}

func (r reach) covers(file string, line int) bool {
	return r.From <= line && line <= r.To && r.File == filepath.Base(file)
}

// directivesIn returns a file's directives, each with its reach.
func directivesIn(fset *token.FileSet, file *ast.File) []*Directive {
	var found []*Directive
	var l *layout
	for _, group := range file.Comments {
		for _, comment := range group.List {
			d := parseDirective(comment.Text)
			if d == nil {
				continue
			}
			if l == nil {
				l = newLayout(fset, file)
			}
			d.Comment, d.reach = comment, l.reachOf(d, comment, group)
			found = append(found, d)
		}
	}
	return found
}

// A layout says how a file's code lies on its lines.
type layout struct {
	fset    *token.FileSet
	file    *ast.File
	hasCode map[int]bool
	ends    map[[2]int]int // by line and column, the last line of the nodes that start there
}

func newLayout(fset *token.FileSet, file *ast.File) *layout {
	l := &layout{fset, file, map[int]bool{}, map[[2]int]int{}}
	ast.Inspect(file, func(n ast.Node) bool {
		if _, comment := n.(*ast.CommentGroup); comment || n == nil {
			return false
		}
		start, end := fset.Position(n.Pos()), l.line(n.End())
		l.hasCode[start.Line], l.hasCode[end] = true, true
		at := [2]int{start.Line, start.Column}
		l.ends[at] = max(l.ends[at], end)
		return true
	})
	return l
}

func (l *layout) line(pos token.Pos) int { return l.fset.Position(pos).Line }

func (l *layout) reachOf(d *Directive, comment *ast.Comment, group *ast.CommentGroup) reach {
	at, below := l.fset.Position(comment.Pos()), l.line(group.End())+1
	r := reach{File: filepath.Base(at.Filename), From: below, To: below}
	documented := slices.IndexFunc(l.file.Decls, func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		return ok && fn.Doc == group
	})
	switch {
	case d.wholeFile:
		r.From, r.To = 1, math.MaxInt32
	case d.nolint: // as in golangci-lint: its own lines, and all of what starts right below, in its column
		r.From, r.To = l.line(group.Pos()), max(below-1, l.ends[[2]int{below, l.fset.Position(group.Pos()).Column}])
	case l.hasCode[at.Line]:
		r.From, r.To = at.Line, at.Line
	case documented >= 0:
		r.To = l.line(l.file.Decls[documented].End())
	}
	return r
}

// underNolint reports whether a //nolint comment covers a position.
func (p *Pass) underNolint(pos token.Pos) bool {
	at := p.Fset.Position(pos)
	return slices.ContainsFunc(p.directives.own, func(d *Directive) bool { return d.nolint && d.reach.covers(at.Filename, at.Line) })
}

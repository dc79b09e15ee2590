// Package edit builds a finding's fix: edits inside one file, with the imports that they need
// and without those that they orphan, laid out as gofmt would.
package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A Fix gathers edits. One that cannot be made, such as an edit in another file, spoils the whole
// fix, so that callers check once, at Done.
type Fix struct {
	pass    *analysis.Pass
	file    *ast.File
	src     []byte
	edits   []splice
	added   map[string]string // import path to the name that this fix imports it under
	taken   map[string]bool   // names that this fix declares
	spoiled bool
}

type splice struct {
	start, end int
	text       string
}

// New starts a fix in the file of a finding.
func New(pass *analysis.Pass, finding analysis.Range) *Fix {
	f := &Fix{pass: pass, file: source.FileAt(pass, finding.Pos()), added: map[string]string{}, taken: map[string]bool{}}
	if f.file == nil || source.IsCgoOutput(f.file) {
		f.spoiled = true
		return f
	}
	parsed := pass.Fset.File(f.file.Pos())
	src, err := pass.ReadFile(parsed.Name())
	f.src, f.spoiled = src, err != nil || len(src) != parsed.Size()
	return f
}

// Covers reports whether the node is in the fix's file.
func (f *Fix) Covers(n analysis.Range) bool {
	return f.file != nil && f.file.FileStart <= n.Pos() && n.End() <= f.file.FileEnd
}

// Changes reports whether an edit so far replaces a part of the node.
func (f *Fix) Changes(n analysis.Range) bool {
	start, end := f.span(n)
	return slices.ContainsFunc(f.edits, func(e splice) bool { return e.start < end && start < e.end })
}

// span returns the node's offsets, and spoils the fix if it is elsewhere.
func (f *Fix) span(n analysis.Range) (start, end int) {
	if f.spoiled = f.spoiled || !f.Covers(n); f.spoiled {
		return 0, 0
	}
	return int(n.Pos() - f.file.FileStart), int(n.End() - f.file.FileStart)
}

// Span is the text between two positions.
type Span struct{ From, To token.Pos }

// Pos implements analysis.Range.
func (s Span) Pos() token.Pos { return s.From }

// End implements analysis.Range.
func (s Span) End() token.Pos { return s.To }

// Text returns the source of a node.
func (f *Fix) Text(n analysis.Range) string {
	start, end := f.span(n)
	return strings.ReplaceAll(string(f.src[start:end]), "\r\n", "\n")
}

// Replace puts text in the place of a node. Line breaks in any text are "\n", and need no indentation.
func (f *Fix) Replace(n analysis.Range, text string) {
	start, end := f.span(n)
	f.edits = append(f.edits, splice{start, end, text})
}

// Insert puts text at a position, after what was put there before.
func (f *Fix) Insert(at token.Pos, text string) { f.Replace(Span{at, at}, text) }

// InsertBefore puts lines ahead of a statement, and ahead of the comment lines that lead into it.
func (f *Fix) InsertBefore(stmt ast.Node, lines string) {
	f.Insert(f.WithComments(stmt).From, f.indent(stmt, lines+"\n"))
}

// InsertAfter puts lines behind a statement and the comment that ends its line.
func (f *Fix) InsertAfter(stmt ast.Node, lines string) {
	_, end := f.span(stmt)
	if rest := f.restOfLine(end); strings.HasPrefix(strings.TrimSpace(rest), "//") {
		end += len(rest)
	}
	f.edits = append(f.edits, splice{end, end, f.indent(stmt, "\n"+lines)})
}

// Delete removes a statement or declaration, with its line if nothing else stands there.
func (f *Fix) Delete(n ast.Node) {
	start, end := f.span(n)
	rest := f.restOfLine(end)
	if strings.TrimSpace(rest) == "" && f.startsLine(n) {
		start = f.lineStart(start)
		end += bytes.IndexByte(f.src[end:], '\n') + 1
	} else {
		end += len(rest) - len(strings.TrimLeft(rest, "; \t"))
	}
	f.edits = append(f.edits, splice{start, end, ""})
}

// HasComments reports whether replacing the node would lose a comment.
func (f *Fix) HasComments(n analysis.Range) bool { return f.Comments(n) != "" }

// Comments returns the comments within a node, a line each.
func (f *Fix) Comments(n analysis.Range) string {
	if !f.Covers(n) {
		return ""
	}
	var lines []string
	for _, group := range f.file.Comments {
		for _, comment := range group.List {
			if n.Pos() < comment.End() && comment.Pos() < n.End() {
				lines = append(lines, comment.Text)
			}
		}
	}
	return strings.Join(lines, "\n")
}

// Done returns the fix. It withholds it if it was spoiled, its edits overlap, or the result does not parse.
func (f *Fix) Done(message string) Result {
	switch {
	case f.file != nil && source.IsCgoOutput(f.file):
		return Withhold("the file is compiled by cgo")
	case f.spoiled:
		return Withhold("it would take an edit in another file")
	case len(f.edits) == 0:
		return Withhold(UnknownShape)
	}
	f.updateImports()
	edits, ok := f.layOutExcerpt()
	if !ok {
		return Withhold(UnknownShape)
	}
	fix := &analysis.SuggestedFix{Message: message}
	for _, e := range edits {
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{
			Pos: f.file.FileStart + token.Pos(e.start), End: f.file.FileStart + token.Pos(e.end), NewText: []byte(e.text),
		})
	}
	return Result{Fix: fix}
}

func (f *Fix) line(pos token.Pos) int { return f.pass.Fset.PositionFor(pos, false).Line }

func (f *Fix) lineStart(offset int) int { return bytes.LastIndexByte(f.src[:offset], '\n') + 1 }

func (f *Fix) restOfLine(offset int) string {
	rest, _, _ := bytes.Cut(f.src[offset:], []byte("\n"))
	return strings.TrimSuffix(string(rest), "\r")
}

func (f *Fix) startsLine(n ast.Node) bool {
	start, _ := f.span(n)
	return len(bytes.TrimSpace(f.src[f.lineStart(start):start])) == 0
}

// indent continues each line of text at the depth of n's line, for files that gofmt would change.
func (f *Fix) indent(n ast.Node, text string) string {
	start, _ := f.span(n)
	line := f.restOfLine(f.lineStart(start))
	return strings.ReplaceAll(text, "\n", "\n"+line[:len(line)-len(strings.TrimLeft(line, " \t"))])
}

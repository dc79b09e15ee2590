package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// AddField adds a field at the end of a struct's literal.
func (f *Fix) AddField(literal *ast.CompositeLit, name, value string) {
	if len(literal.Elts) == 0 {
		f.Insert(literal.Rbrace, name+": "+value)
	} else if last, keyed := literal.Elts[len(literal.Elts)-1].(*ast.KeyValueExpr); !keyed {
		f.spoiled = true
	} else if f.startsLine(last) && f.line(last.End()) == f.line(literal.Rbrace) {
		f.Insert(last.End(), f.indent(last, ",\n"+name+": "+value))
	} else {
		f.AddAfter(last, name+": "+value)
	}
}

// AddAfter adds an element or argument behind another, on a line of its own if that one ends its line.
func (f *Fix) AddAfter(other ast.Expr, text string) {
	_, end := f.span(other)
	rest := f.restOfLine(end)
	if code, _, _ := strings.Cut(rest, "//"); strings.TrimSpace(code) != "," {
		f.Insert(other.End(), ", "+text)
		return
	}
	f.edits = append(f.edits, splice{end + len(rest), end + len(rest), f.indent(other, "\n"+text+",")})
}

// WithComments returns the span of a statement, with the comment lines that lead into it and the
// comment that ends its line.
func (f *Fix) WithComments(stmt ast.Node) Span {
	whole := Span{stmt.Pos(), stmt.End()}
	if f.span(stmt); f.spoiled {
		return whole
	}
	for _, group := range f.file.Comments {
		if f.line(group.End())+1 == f.line(stmt.Pos()) && f.startsLine(group) && f.startsLine(stmt) {
			whole.From = group.Pos()
		}
		if group.Pos() >= stmt.End() && f.line(group.Pos()) == f.line(stmt.End()) {
			whole.To = group.End()
		}
	}
	return whole
}

// HasGoto reports whether a statement's function has a goto, which must not jump over a new variable.
func (f *Fix) HasGoto(stmt ast.Node) bool {
	_, body := source.Func(source.Path(f.pass, stmt))
	if start, end := f.span(body); !bytes.Contains(f.src[start:end], []byte("goto")) {
		return false
	}
	for n := range ast.Preorder(body) {
		if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == token.GOTO {
			return true
		}
	}
	return false
}

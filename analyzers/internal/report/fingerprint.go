package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/internal/catalog"
	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// traits names a finding by its rule, package, function and words. Baselines store that name, so a
// change to what goes into it needs a new version of their format.
func (p *Pass) traits(rule string, f Finding) finding.Traits {
	path := source.Path(p.Pass, f.At)
	function, unique := declarationName(path)
	parts := []string{rule, p.rule, p.Pkg.Path(), function, words(path[0], f.At), f.imported.Package, f.imported.Func}
	if !unique {
		parts = append(parts, filepath.Base(p.Fset.Position(f.At.Pos()).Filename))
	}
	hash := digest(8, parts...)
	p.twins[hash]++
	traits := finding.Traits{Level: catalog.Levels[rule], Fingerprint: fmt.Sprintf("%s:%d", hash, p.twins[hash]), Context: contextOf(path), Function: function}
	if f.Level == Warning {
		traits.Level = finding.Warning
	}
	return traits
}

func digest(size int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:size])
}

// declarationName names the function or variable that a path lies in, and tells whether no other file can have one of that name.
func declarationName(path []ast.Node) (name string, unique bool) {
	for _, n := range slices.Backward(path) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv.NumFields() == 0 {
				return n.Name.Name, n.Name.Name != "init" && n.Name.Name != "_"
			}
			receiver, _, _ := strings.Cut(strings.Trim(types.ExprString(n.Recv.List[0].Type), "(*)"), "[")
			return receiver + "." + n.Name.Name, true
		case *ast.ValueSpec:
			return n.Names[0].Name, n.Names[0].Name != "_"
		}
	}
	return "", false
}

// words spells the names, literals and operators of n that lie in a range. It leaves out layout,
// comments and nested blocks, whose statements are not what is reported.
func words(n ast.Node, within analysis.Range) string {
	if comment, ok := within.(*ast.Comment); ok {
		return strings.Join(strings.Fields(comment.Text), " ")
	}
	var all []string
	ast.Inspect(n, func(inner ast.Node) bool {
		if inner == nil || inner.End() <= within.Pos() || within.End() <= inner.Pos() {
			return false
		}
		switch inner := inner.(type) {
		case *ast.Ident:
			all = append(all, inner.Name)
		case *ast.BasicLit:
			if inner.Kind == token.STRING || inner.Kind == token.CHAR {
				all = append(all, inner.Value)
			} else {
				all = append(all, strings.ToLower(inner.Value)) // gofmt writes 0X1 as 0x1
			}
		case *ast.BinaryExpr:
			all = append(all, inner.Op.String())
		case *ast.BlockStmt:
			return false
		}
		return true
	})
	return strings.Join(all, " ")
}

// contextOf digests the statement that a path starts in, those before and after it, and the head of the one around it.
func contextOf(path []ast.Node) string {
	stmt, list := source.Statement(path)
	if stmt == nil {
		return ""
	}
	var around [4]ast.Stmt
	i := slices.Index(list, stmt)
	if around[0] = stmt; i > 0 {
		around[1] = list[i-1]
	}
	if i+1 < len(list) {
		around[2] = list[i+1]
	}
	for outer := path[slices.Index(path, ast.Node(stmt))+1:]; len(outer) > 0 && around[3] == nil; outer = outer[1:] {
		around[3], _ = source.Statement(outer)
	}
	digests := make([]string, len(around))
	for i, n := range around {
		if digests[i] = "-"; n != nil {
			digests[i] = digest(2, words(n, n))
		}
	}
	return strings.Join(digests, " ")
}

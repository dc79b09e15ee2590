package buildir

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// maxNodes bounds the syntax of one declaration, with the function literals in it. It is about
// 30,000 lines of ordinary code.
const maxNodes = 300_000

// prune returns the package without the bodies of generated and oversized declarations. Other
// analyzers share the syntax, so it is copied and never changed.
func prune(pass *analysis.Pass) ([]*ast.File, *types.Info) {
	files := make([]*ast.File, len(pass.Files))
	for i, original := range pass.Files {
		file := *original
		file.Decls = slices.Clone(file.Decls)
		generated := source.IsGenerated(original)
		for j, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && (generated || oversized(pass, fn.Name.Name, fn)) {
				header := *fn
				header.Body = nil
				file.Decls[j] = &header
			}
		}
		files[i] = &file
	}
	info := *pass.TypesInfo
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		return oversized(pass, init.Lhs[0].Name(), init.Rhs)
	})
	return files, &info
}

func oversized(pass *analysis.Pass, name string, decl ast.Node) bool {
	if decl.End()-decl.Pos() < maxNodes/2 {
		return false
	}
	nodes := 0
	for range ast.Preorder(decl) {
		if nodes++; nodes > maxNodes {
			limit.Reached(pass, decl.Pos(), fmt.Sprintf("%s was not analysed: it has more than %d syntax nodes; split it", name, maxNodes))
			return true
		}
	}
	return false
}

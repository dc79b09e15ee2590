package source

import "go/ast"

// MayReturn reports whether a statement holds a return of its own function.
func MayReturn(stmt ast.Stmt) (found bool) {
	ast.Inspect(stmt, func(n ast.Node) bool {
		_, isReturn := n.(*ast.ReturnStmt)
		_, isLiteral := n.(*ast.FuncLit)
		found = found || isReturn
		return !isLiteral
	})
	return found
}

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

// Terminator returns the statement by which a list is left at its end, or nil.
func Terminator(stmts []ast.Stmt) ast.Stmt {
	if len(stmts) == 0 || !IsJump(stmts[len(stmts)-1]) {
		return nil
	}
	return stmts[len(stmts)-1]
}

// IsJump reports whether a node is a return, break, continue, goto or fallthrough.
func IsJump(n ast.Node) bool {
	switch n.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

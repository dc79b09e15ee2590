package variant

import (
	"go/ast"
	"go/token"
)

// ifToSwitch rewrites three in four if statements:
//
//	if init; cond { A } else { B }
//	switch init; { case cond: A; default: { B } }
func ifToSwitch(e *editor) {
	for _, file := range e.Files {
		ast.PreorderStack(file.Tree, nil, func(n ast.Node, stack []ast.Node) bool {
			if stmt, ok := n.(*ast.IfStmt); ok && !hasBreak(stmt) && e.IntN(4) > 0 {
				_, isElse := stack[len(stack)-1].(*ast.IfStmt)
				e.toSwitch(file, stmt, isElse)
			}
			return true
		})
	}
}

func (e *editor) toSwitch(file *File, stmt *ast.IfStmt, isElse bool) {
	keyword, closing := "switch", ""
	if isElse {
		keyword, closing = "{ switch", "}"
	}
	e.splice(file, stmt.If, stmt.If+token.Pos(len("if")), code("%s", keyword))
	e.insert(file, stmt.Cond.Pos(), code("{ case "))
	e.splice(file, stmt.Body.Lbrace, stmt.Body.Lbrace+1, code(":"))
	if stmt.Else != nil {
		e.splice(file, stmt.Body.Rbrace, stmt.Else.Pos(), code("\ndefault: "))
		closing += "}"
	}
	e.insert(file, stmt.End(), code("%s", closing))
}

// hasBreak reports whether a switch in the statement's place might capture a break.
func hasBreak(stmt ast.Stmt) bool {
	for n := range ast.Preorder(stmt) {
		if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == token.BREAK && branch.Label == nil {
			return true
		}
	}
	return false
}

package variant

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// extractHelpers moves a call or a statement of each declaration into a function of its own.
//
//	err := r.Delete(ctx, pod)
//	err := helper_1(r, ctx, pod)
func extractHelpers(e *editor) {
	for _, file := range e.Files {
		if file.hasDirective() {
			continue
		}
		for _, decl := range file.Tree.Decls {
			parts := movableParts(file, decl)
			e.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
			for _, part := range parts {
				if e.extract(file, decl, part) {
					break
				}
			}
		}
	}
}

// movableParts returns the calls and statements in functions that leave only by their end, and declare nothing for later.
func movableParts(file *File, decl ast.Decl) (parts []ast.Node) {
	ast.PreorderStack(decl, nil, func(n ast.Node, stack []ast.Node) bool {
		if !slices.ContainsFunc(stack, func(outer ast.Node) bool { return statements(outer) != nil }) {
			return true
		}
		parent := stack[len(stack)-1]
		switch n := n.(type) {
		case *ast.CallExpr:
			_, isGo := parent.(*ast.GoStmt)
			_, isDefer := parent.(*ast.DeferStmt)
			if callee := file.Info.Types[n.Fun]; callee.IsValue() && !isGo && !isDefer && staysInside(n) {
				parts = append(parts, n)
			}
		case *ast.GoStmt, *ast.IfStmt, *ast.RangeStmt, *ast.AssignStmt, *ast.SendStmt:
			stmt := n.(ast.Stmt)
			if slices.Contains(statements(parent), stmt) && len(defined(file, stmt)) == 0 && staysInside(n) && !needsItsRequeue(file, decl, stmt) {
				parts = append(parts, n)
			}
		}
		return true
	})
	return parts
}

// needsItsRequeue holds for a statement that may drop an error in a function that may requeue. That
// excuses the loss in the same function only.
func needsItsRequeue(file *File, decl ast.Decl, stmt ast.Stmt) bool {
	for n := range ast.Preorder(stmt) {
		if call, ok := n.(*ast.CallExpr); ok && strings.Contains(file.Info.TypeOf(call).String(), "error") {
			return strings.Contains(file.source(decl), "Result")
		}
	}
	return false
}

// staysInside reports whether code means the same in a function of its own.
func staysInside(part ast.Node) bool {
	stays := true
	ast.Inspect(part, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt, *ast.DeferStmt, *ast.BranchStmt:
			stays = false
		case *ast.Ident:
			stays = stays && n.Name != "recover" && n.Name != "panic"
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
	return stays
}

func (e *editor) extract(file *File, decl ast.Decl, part ast.Node) bool {
	vars, ok := parameters(file, decl, part)
	var names, params, results []string
	for _, v := range vars {
		spelled, spellable := file.spell(v.Type())
		names, params, ok = append(names, v.Name()), append(params, v.Name()+" "+spelled), ok && spellable
	}
	keyword := ""
	if call, isCall := part.(*ast.CallExpr); isCall {
		for result := range file.Info.TypeOf(call.Fun).Underlying().(*types.Signature).Results().Variables() {
			spelled, spellable := file.spell(result.Type())
			results, keyword, ok = append(results, spelled), "return ", ok && spellable
		}
	}
	if ok {
		name := e.fresh("helper")
		head := code("\nfunc %s(%s) (%s) {\n\t%s", name, strings.Join(params, ", "), strings.Join(results, ", "), keyword)
		e.insert(file, file.Tree.FileEnd, slices.Concat(head, e.text(file, part.Pos(), part.End()), code("\n}\n")))
		e.splice(file, part.Pos(), part.End(), Text{{name + "(" + strings.Join(names, ", ") + ")", file, int(part.Pos() - file.Tree.FileStart)}})
	}
	return ok
}

package envtestleak

import (
	"go/ast"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// leavesByReturn takes out the os.Exit that ends the TestMain around a node, if there is one.
func (f fixer) leavesByReturn(within ast.Node) bool {
	_, body := source.Func(source.Path(f.pass, within))
	last, _ := body.List[len(body.List)-1].(*ast.ExprStmt)
	if last != nil && f.callee(last.X) == "os.Exit" {
		return f.returnInstead(last.X)
	}
	return len(f.g.Named("os.Exit")) == 0
}

func (f fixer) callee(e ast.Node) model.Symbol {
	if call, ok := e.(*ast.CallExpr); ok {
		return model.SymbolOf(typeutil.Callee(f.pass.TypesInfo, call))
	}
	return ""
}

// returnInstead removes TestMain's last statement, an os.Exit with the result of m.Run. The
// testing package exits with that result when TestMain returns.
func (f fixer) returnInstead(exit ast.Node) bool {
	if f.callee(exit) != "os.Exit" || f.HasComments(exit) {
		return false
	}
	path := source.Path(f.pass, exit)
	main, _ := path[len(path)-2].(*ast.FuncDecl)
	if main == nil || main.Name.Name != "TestMain" || main.Body.List[len(main.Body.List)-1] != path[1] {
		return false
	}
	code := exit.(*ast.CallExpr).Args[0]
	if f.callee(code) == "testing.M.Run" {
		f.Replace(exit, f.Text(code))
		return true
	}
	variable := source.Denotes(f.pass, code)
	definition, value := source.Definition(f.pass, variable)
	if definition == nil || f.callee(value) != "testing.M.Run" {
		return false
	}
	if !edit.UsedElsewhere(f.pass, variable, main, exit) {
		f.Replace(definition, f.Text(value))
	}
	f.Delete(path[1])
	return true
}

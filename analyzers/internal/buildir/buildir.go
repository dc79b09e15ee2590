// Package buildir builds honnef's IR of a package, once for all the analyses, and answers what
// concerns one function of it: which variable a value went through, and what runs first.
//
// It leaves out code that never runs, so that no verdict depends on that. It is unsound for a
// function that only assembly, a linkname or a file under other build tags calls.
package buildir

import (
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a *Package. That of a dependency is empty.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintcode",
	Doc:        "build the intermediate representation of the user's packages",
	Requires:   []*analysis.Analyzer{limit.Analyzer},
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(pass *analysis.Pass) (any, error) { return build(pass), nil },
}

// A Package is the code of one of the user's packages.
type Package struct {
	// Funcs holds the initializer, then each function that can run, followed by the literals
	// in it. Generated functions have no body here: they are known by their types, like a library.
	Funcs     []*ir.Function
	onlyTests map[*ir.Function]bool
	declared  []*ir.Function
	outer     map[*ir.FreeVar]ir.Value
	closures  map[*ir.Function]*ir.MakeClosure
	stores    map[ir.Value][]*ir.Store // by variable
}

// Of returns the code of the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

func build(pass *analysis.Pass) *Package {
	result := &Package{}
	if !source.IsOwn(pass) {
		return result
	}
	result.outer, result.closures, result.stores = map[*ir.FreeVar]ir.Value{}, map[*ir.Function]*ir.MakeClosure{}, map[ir.Value][]*ir.Store{}
	program := ir.NewProgram(pass.Fset, ir.BareInits)
	program.SetNoReturn(func(fn *types.Func) bool { return model.Of(model.SymbolOf(fn)).Has(model.Exit, model.Abort) })
	createImports(program, pass)
	files, info := prune(pass)
	built := program.CreatePackage(pass.Pkg, files, info, false)
	built.Build()
	result.declared = built.Functions
	result.Funcs, result.onlyTests = live(pass, built.Functions)
	for _, fn := range result.Funcs {
		result.index(fn)
	}
	return result
}

// InTests reports whether only tests can run a function: it stands in a _test.go file, or nothing
// else names it.
func (p *Package) InTests(fn *ir.Function) bool { return p.onlyTests[fn] }

// Callee returns the function or method that a call names, through an interface too, or the
// package variable that holds the function. It is nil for any other function value.
func Callee(call *ir.CallCommon) types.Object {
	if call.IsInvoke() {
		return call.Method.Origin()
	}
	if load, ok := call.Value.(*ir.Load); ok {
		if global, ok := load.X.(*ir.Global); ok {
			return global.Object()
		}
	}
	if fn := call.StaticCallee(); fn != nil {
		if declared, ok := fn.Object().(*types.Func); ok {
			return declared.Origin()
		}
	}
	return nil
}

// CallExpr returns the syntax of a call, go or defer instruction, or nil if the builder made it up.
func CallExpr(call ir.CallInstruction) *ast.CallExpr {
	switch syntax := call.Source().(type) {
	case *ast.CallExpr:
		return syntax
	case *ast.GoStmt:
		return syntax.Call
	case *ast.DeferStmt:
		return syntax.Call
	}
	return nil
}

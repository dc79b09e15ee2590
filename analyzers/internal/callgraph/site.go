package callgraph

import (
	"cmp"
	"go/ast"
	"go/types"
	"path"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A Site is a call, go or defer instruction of honnef's IR, with what the graph makes of it.
type Site struct {
	ir.CallInstruction
	Declaration
	Node   *mir.Node      // nil for a call of a library that takes and gives nothing that is followed
	Args   []ir.Value     // the receiver first, however the method is called
	Bodies []*ir.Function // the functions of this package that it may call
	Passed []*ir.Function // those that it is handed
}

// A Declaration is the declaration that a call names. It is zero for an unknown function value.
type Declaration struct {
	Callee     types.Object
	Symbol     model.Symbol
	Verb       model.Effect
	ViaRuntime bool // the request goes through a controller-runtime client
}

// Body returns the one function of this package that the call is sure to call, or nil.
func (c *Site) Body() *ir.Function {
	if len(c.Bodies) != 1 || c.Common().IsInvoke() {
		return nil
	}
	return c.Bodies[0]
}

// Calls reports whether fn is the callee, and not just an argument.
func (c *Site) Calls(fn *ir.Function) bool { return slices.Contains(c.Bodies, fn) }

// Name returns the callee's name, or is empty.
func (c *Site) Name() string {
	if c.Callee == nil {
		return ""
	}
	return c.Callee.Name()
}

// Syntax returns the call's source. It is nil for the call behind a range over a function.
func (c *Site) Syntax() *ast.CallExpr { return buildir.CallExpr(c.CallInstruction) }

// Origin returns the call as the origin of an importer's finding.
func (c *Site) Origin() source.Origin {
	fn, pos := buildir.Outermost(c.Parent()), c.Pos()
	if syntax := c.Syntax(); syntax != nil {
		pos = syntax.Pos()
	}
	at, pkg := fn.Prog.Fset.Position(pos), fn.Pkg.Pkg.Path()
	return source.Origin{Package: pkg, Func: path.Base(cmp.Or(string(model.SymbolOf(fn.Object())), pkg)), File: at.Filename, Line: at.Line}
}

// Deferred reports whether the call is a defer statement.
func (c *Site) Deferred() bool {
	_, ok := c.CallInstruction.(*ir.Defer)
	return ok
}

// Detached reports whether the call's work goes on beside its caller's: in a goroutine, or periodically.
func (c *Site) Detached() bool {
	_, started := c.CallInstruction.(*ir.Go)
	return started || model.Of(c.Symbol).Has(model.RunLoop, model.RunForever)
}

// Result returns the value of one of the call's results, or nil if nothing takes it.
func (c *Site) Result(index int) ir.Value {
	value := c.Value()
	if value == nil || index < 0 {
		return nil
	}
	if c.Common().Signature().Results().Len() == 1 {
		return value
	}
	for _, use := range *value.Referrers() {
		if extract, ok := use.(*ir.Extract); ok && extract.Index == index {
			return extract
		}
	}
	return nil
}

// Err returns the value of the call's error, or nil.
func (c *Site) Err() ir.Value { return c.Result(model.ErrorResult(c.Common().Signature())) }

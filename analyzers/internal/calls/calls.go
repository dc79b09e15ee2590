// Package calls is the call graph of one package, with the names that values go by inside a function.
package calls

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a *Graph.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintcalls",
	Doc:        "resolve the calls within a package",
	Requires:   []*analysis.Analyzer{buildir.Analyzer},
	ResultType: reflect.TypeFor[*Graph](),
	Run:        func(pass *analysis.Pass) (any, error) { return build(pass), nil },
}

// A Call is a call, go or defer instruction.
type Call struct {
	ir.CallInstruction
	Target
	Args   []ir.Value     // the receiver first, however the method is called
	Bodies []*ir.Function // the functions of this package that it may call
	Passed []*ir.Function // those that it is handed
}

// A Target is the declaration that a call names. It is zero for an unknown function value.
type Target struct {
	Callee     types.Object
	Symbol     model.Symbol
	Verb       model.Effect
	ViaRuntime bool // the request goes through a controller-runtime client
}

// A Graph holds the calls of a package. No edge joins a _test.go file to another kind of file,
// except from a call in a test to its Bodies, so that tests change no verdict on the rest.
type Graph struct {
	Funcs []*ir.Function

	byInstruction map[ir.Instruction]*Call
	within, uses  map[*ir.Function][]*Call
	declared      map[types.Object]*ir.Function
	methods       map[string][]*ir.Function
	inTest        map[*ir.Function]bool
	outer         map[*ir.FreeVar]ir.Value
	closures      map[*ir.Function]*ir.MakeClosure
	stores        map[ir.Value][]*ir.Store    // by variable
	fields        map[*types.Var][]ir.Value   // the functions put into each field
	held          map[ir.Value][]*ir.Function // the functions that a variable may hold
	targets       map[types.Object]Target
	sealed        bool // analyzers read the graph side by side, so nothing is noted once it is built
}

// Of returns the graph of the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Graph { return pass.ResultOf[Analyzer].(*Graph) }

// At returns the call that an instruction or value is, or nil.
func (g *Graph) At(node ir.Node) *Call {
	if extract, ok := node.(*ir.Extract); ok {
		node = extract.Tuple
	}
	instruction, _ := node.(ir.Instruction)
	return g.byInstruction[instruction]
}

// In returns the calls of a function, without those of the literals in it.
func (g *Graph) In(fn *ir.Function) []*Call { return g.within[fn] }

// Uses returns the calls that may call a function or that are handed it.
func (g *Graph) Uses(fn *ir.Function) []*Call { return g.uses[fn] }

// InTestFile reports whether the function stands in a _test.go file.
func (g *Graph) InTestFile(fn *ir.Function) bool { return g.inTest[fn] }

// Body returns the one function of this package that the call is sure to call, or nil.
func (c *Call) Body() *ir.Function {
	if len(c.Bodies) != 1 || c.Common().IsInvoke() {
		return nil
	}
	return c.Bodies[0]
}

// Calls reports whether fn is the callee, and not just an argument.
func (c *Call) Calls(fn *ir.Function) bool { return slices.Contains(c.Bodies, fn) }

// Name returns the callee's name, or is empty.
func (c *Call) Name() string {
	if c.Callee == nil {
		return ""
	}
	return c.Callee.Name()
}

// Syntax returns the call's source. It is nil for the call behind a range over a function.
func (c *Call) Syntax() *ast.CallExpr { return buildir.CallExpr(c.CallInstruction) }

// Deferred reports whether the call is a defer statement.
func (c *Call) Deferred() bool {
	_, ok := c.CallInstruction.(*ir.Defer)
	return ok
}

// Detached reports whether the call's work goes on beside its caller's: in a goroutine, or periodically.
func (c *Call) Detached() bool {
	_, started := c.CallInstruction.(*ir.Go)
	return started || model.Of(c.Symbol).Has(model.RunLoop, model.RunForever)
}

// Result returns the value of one of the call's results, or nil if nothing takes it.
func (c *Call) Result(index int) ir.Value {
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
func (c *Call) Err() ir.Value { return c.Result(model.ErrorResult(c.Common().Signature())) }

func build(pass *analysis.Pass) *Graph {
	g := &Graph{Funcs: buildir.Of(pass).Funcs}
	if len(g.Funcs) == 0 {
		return g
	}
	g.byInstruction, g.within, g.uses = map[ir.Instruction]*Call{}, map[*ir.Function][]*Call{}, map[*ir.Function][]*Call{}
	g.declared, g.methods, g.inTest = map[types.Object]*ir.Function{}, map[string][]*ir.Function{}, map[*ir.Function]bool{}
	g.outer, g.closures, g.stores = map[*ir.FreeVar]ir.Value{}, map[*ir.Function]*ir.MakeClosure{}, map[ir.Value][]*ir.Store{}
	g.fields, g.held, g.targets = map[*types.Var][]ir.Value{}, map[ir.Value][]*ir.Function{}, map[types.Object]Target{}
	for _, fn := range g.Funcs {
		g.inTest[fn] = source.InTestFile(pass.Fset, fn.Pos())
		g.index(fn)
	}
	for _, fn := range g.Funcs {
		for _, call := range g.within[fn] {
			g.resolve(call)
		}
	}
	g.sealed = true
	return g
}

func (g *Graph) index(fn *ir.Function) {
	if fn.Object() != nil {
		g.declared[fn.Object()] = fn
	}
	if fn.Signature.Recv() != nil && !g.inTest[fn] {
		g.methods[fn.Name()] = append(g.methods[fn.Name()], fn)
	}
	for instruction := range Instructions(fn) {
		switch instruction := instruction.(type) {
		case ir.CallInstruction:
			call := &Call{CallInstruction: instruction}
			g.byInstruction[instruction] = call
			g.within[fn] = append(g.within[fn], call)
		case *ir.MakeClosure:
			g.indexClosure(instruction)
		case *ir.Store:
			g.indexStore(instruction)
		case *ir.CompositeValue:
			for i, value := range instruction.Values {
				g.indexField(instruction, FieldOf(instruction.Type(), i), value)
			}
		}
	}
}

func (g *Graph) indexClosure(closure *ir.MakeClosure) {
	if literal := closure.Fn.(*ir.Function); literal.Parent() != nil {
		g.closures[literal] = closure
		for i, free := range literal.FreeVars {
			g.outer[free] = g.Variable(closure.Bindings[i])
		}
	}
}

func (g *Graph) indexStore(store *ir.Store) {
	switch address := g.Variable(store.Addr).(type) {
	case *ir.Alloc:
		g.stores[address] = append(g.stores[address], store)
	case *ir.Global:
		if !source.InTestFile(store.Parent().Prog.Fset, store.Pos()) {
			g.stores[address] = append(g.stores[address], store)
		}
	case *ir.FieldAddr:
		g.indexField(store, FieldOf(address.X.Type(), address.Field), store.Val)
	}
}

func (g *Graph) indexField(at ir.Instruction, field *types.Var, value ir.Value) {
	if field != nil && isFunc(field.Type()) && !source.InTestFile(at.Parent().Prog.Fset, at.Pos()) {
		g.fields[field] = append(g.fields[field], value)
	}
}

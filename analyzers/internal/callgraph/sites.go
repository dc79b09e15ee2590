package callgraph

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

// SitesAnalyzer yields a *Sites.
var SitesAnalyzer = &analysis.Analyzer{
	Name:       "shutdownlintcalls",
	Doc:        "resolve the calls within a package",
	Requires:   []*analysis.Analyzer{buildir.Analyzer},
	ResultType: reflect.TypeFor[*Sites](),
	Run:        func(pass *analysis.Pass) (any, error) { return build(pass), nil },
}

// A Site is a call, go or defer instruction.
type Site struct {
	ir.CallInstruction
	Declaration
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

// A Sites holds the calls of a package. No edge joins a _test.go file to another kind of file,
// except from a call in a test to its Bodies, so that tests change no verdict on the rest.
type Sites struct {
	*buildir.Package
	entries, roles map[*ir.Function]Role
	harness        bool

	byInstruction map[ir.Instruction]*Site
	within, uses  map[*ir.Function][]*Site
	declared      map[types.Object]*ir.Function
	methods       map[string][]*ir.Function
	inTest        map[*ir.Function]bool
	fields        map[*types.Var][]ir.Value   // the functions put into each field
	held          map[ir.Value][]*ir.Function // the functions that a variable may hold
	targets       map[types.Object]Declaration
	sealed        bool // analyzers read the graph side by side, so nothing is noted once it is built
}

// SitesOf returns the graph of the pass's package. The pass's analyzer must require SitesAnalyzer.
func SitesOf(pass *analysis.Pass) *Sites { return pass.ResultOf[SitesAnalyzer].(*Sites) }

// At returns the call that an instruction or value is, or nil.
func (g *Sites) At(node ir.Node) *Site {
	if extract, ok := node.(*ir.Extract); ok {
		node = extract.Tuple
	}
	instruction, _ := node.(ir.Instruction)
	return g.byInstruction[instruction]
}

// In returns the calls of a function, without those of the literals in it.
func (g *Sites) In(fn *ir.Function) []*Site { return g.within[fn] }

// Uses returns the calls that may call a function or that are handed it.
func (g *Sites) Uses(fn *ir.Function) []*Site { return g.uses[fn] }

// InTestFile reports whether the function stands in a _test.go file.
func (g *Sites) InTestFile(fn *ir.Function) bool { return g.inTest[fn] }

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

func build(pass *analysis.Pass) *Sites {
	g := &Sites{Package: buildir.Of(pass)}
	if len(g.Funcs) == 0 {
		return g
	}
	g.byInstruction, g.within, g.uses = map[ir.Instruction]*Site{}, map[*ir.Function][]*Site{}, map[*ir.Function][]*Site{}
	g.declared, g.methods, g.inTest = map[types.Object]*ir.Function{}, map[string][]*ir.Function{}, map[*ir.Function]bool{}
	g.fields, g.held, g.targets = map[*types.Var][]ir.Value{}, map[ir.Value][]*ir.Function{}, map[types.Object]Declaration{}
	for _, fn := range g.Funcs {
		g.inTest[fn] = g.InTests(fn)
		g.index(fn)
	}
	for _, fn := range g.Funcs {
		for _, call := range g.within[fn] {
			g.resolve(call)
		}
	}
	g.findRoles(pass)
	g.sealed = true
	return g
}

func (g *Sites) index(fn *ir.Function) {
	if fn.Object() != nil {
		g.declared[fn.Object()] = fn
	}
	if fn.Signature.Recv() != nil && !g.inTest[fn] {
		g.methods[fn.Name()] = append(g.methods[fn.Name()], fn)
	}
	for instruction := range buildir.Instructions(fn) {
		switch instruction := instruction.(type) {
		case ir.CallInstruction:
			call := &Site{CallInstruction: instruction}
			g.byInstruction[instruction] = call
			g.within[fn] = append(g.within[fn], call)
		case *ir.Store:
			if address, ok := g.Variable(instruction.Addr).(*ir.FieldAddr); ok {
				g.indexField(instruction, buildir.FieldOf(address.X.Type(), address.Field), instruction.Val)
			}
		case *ir.CompositeValue:
			for i, value := range instruction.Values {
				g.indexField(instruction, buildir.FieldOf(instruction.Type(), i), value)
			}
		}
	}
}

func (g *Sites) indexField(at ir.Instruction, field *types.Var, value ir.Value) {
	if field != nil && isFunc(field.Type()) && !source.InTestFile(at.Parent().Prog.Fset, at.Pos()) {
		g.fields[field] = append(g.fields[field], value)
	}
}

// Within returns the instruction of fn at which another runs: itself, or the use of the literal that
// holds it. It is nil if there is none.
func (g *Sites) Within(fn *ir.Function, at ir.Instruction) ir.Instruction {
	for at.Parent() != fn {
		literal := at.Parent()
		uses := g.uses[literal]
		if i := slices.IndexFunc(uses, func(use *Site) bool { return use.Parent() == literal.Parent() }); i >= 0 {
			at = uses[i].CallInstruction
		} else if closure := g.Closure(literal); closure != nil {
			at = closure
		} else {
			return nil
		}
	}
	return at
}

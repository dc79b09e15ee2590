package callgraph

import (
	"go/types"
	"iter"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func (g *Sites) resolve(call *Site) {
	common := *call.Common()
	call.Args = common.Args
	if common.IsInvoke() {
		call.Args = append([]ir.Value{common.Value}, common.Args...)
		call.Bodies = g.implementations(common.Value.Type(), common.Method)
	} else {
		call.Bodies = g.Functions(common.Value)
		if _, named := common.Value.(*ir.Function); !named && buildir.Callee(&common) == nil {
			common.Value = g.Source(common.Value)
		}
		if bound, ok := common.Value.(*ir.MakeClosure); ok && bound.Fn.(*ir.Function).Object() != nil {
			call.Args = slices.Concat(bound.Bindings, common.Args)
		}
	}
	call.Declaration = g.target(buildir.Callee(&common))
	if model.IsSubResourceCreate(call.Symbol) && model.IsEviction(buildir.Bare(call.Args[3]).Type()) {
		call.Verb, call.ViaRuntime = model.Evict, true
	}
	for _, arg := range common.Args {
		call.Passed = append(call.Passed, g.Functions(arg)...)
	}
	for _, fn := range slices.Concat(call.Bodies, call.Passed) {
		if g.inTest[fn] == g.inTest[call.Parent()] {
			g.uses[fn] = append(g.uses[fn], call)
		}
	}
}

func (g *Sites) target(callee types.Object) Declaration {
	target, ok := g.targets[callee]
	if !ok && callee != nil {
		target = Declaration{Callee: callee, Symbol: model.SymbolOf(callee)}
		target.Verb, target.ViaRuntime = model.VerbOf(callee)
		g.targets[callee] = target
	}
	return target
}

// implementations resolves calls through the package's own interfaces only: a library's interface,
// such as a client's, is nearly always served by the library.
func (g *Sites) implementations(t types.Type, abstract *types.Func) []*ir.Function {
	contract, ok := t.Underlying().(*types.Interface)
	if !ok {
		return nil
	}
	var found []*ir.Function
	for _, method := range g.methods[abstract.Name()] {
		receiver := method.Signature.Recv().Type()
		if method.Pkg.Pkg == abstract.Pkg() &&
			(types.Implements(receiver, contract) || types.Implements(types.NewPointer(receiver), contract)) {
			found = append(found, method)
		}
	}
	return found
}

// SoleImplementations yields the methods of the package's exported interfaces that it implements just once.
func (g *Sites) SoleImplementations(pkg *types.Package) iter.Seq2[*types.Func, *ir.Function] {
	return func(yield func(*types.Func, *ir.Function) bool) {
		for _, name := range pkg.Scope().Names() {
			declared, isType := pkg.Scope().Lookup(name).(*types.TypeName)
			if !isType || !declared.Exported() || !types.IsInterface(declared.Type()) {
				continue
			}
			for method := range declared.Type().Underlying().(*types.Interface).ExplicitMethods() {
				if bodies := g.implementations(declared.Type(), method); len(bodies) == 1 && !yield(method.Origin(), bodies[0]) {
					return
				}
			}
		}
	}
}

// Functions returns the functions of this package that a value may be.
func (g *Sites) Functions(v ir.Value) []*ir.Function {
	if !isFunc(v.Type()) {
		return nil
	}
	switch v := v.(type) {
	case *ir.Function:
		return g.body(v)
	case *ir.MakeClosure:
		return g.body(v.Fn.(*ir.Function))
	case *ir.ChangeType:
		return g.Functions(v.X)
	case *ir.Phi:
		return g.anyOf(v, v.Edges)
	case *ir.Field:
		return g.anyOf(v, g.fields[buildir.FieldOf(v.X.Type(), v.Field)])
	case *ir.Load:
		if field, ok := v.X.(*ir.FieldAddr); ok {
			return g.anyOf(v, g.fields[buildir.FieldOf(field.X.Type(), field.Field)])
		}
		var stored []ir.Value
		for _, store := range g.Stores(v.X) {
			stored = append(stored, store.Val)
		}
		return g.anyOf(g.Variable(v.X), stored)
	}
	return nil
}

func (g *Sites) anyOf(holder ir.Value, values []ir.Value) []*ir.Function {
	found, known := g.held[holder]
	if known || g.sealed || len(values) == 0 {
		return found
	}
	g.held[holder] = nil
	for _, value := range values {
		for _, fn := range g.Functions(value) {
			if !slices.Contains(found, fn) {
				found = append(found, fn)
			}
		}
	}
	g.held[holder] = found
	return found
}

// body looks through the wrappers of method values and of generic instances.
func (g *Sites) body(fn *ir.Function) []*ir.Function {
	if declared, ok := fn.Object().(*types.Func); ok {
		fn = g.declared[declared.Origin()]
	}
	if fn == nil || len(fn.Blocks) == 0 {
		return nil
	}
	return []*ir.Function{fn}
}

// Method returns the body of a type's method, if this package declares it.
func (g *Sites) Method(t types.Type, name string) *ir.Function {
	if method, ok := buildir.MethodOf(t, name).(*types.Func); ok {
		return g.declared[method.Origin()]
	}
	return nil
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// Reached yields the functions that fn calls, holds as literals, or mentions, as in a list of steps.
func (g *Sites) Reached(fn *ir.Function) iter.Seq[*ir.Function] {
	found := slices.Clone(fn.AnonFuncs)
	for _, call := range g.within[fn] {
		found = append(append(found, call.Bodies...), call.Passed...)
	}
	for instruction := range buildir.Instructions(fn) {
		switch instruction := instruction.(type) {
		case *ir.Store:
			found = append(found, g.Functions(instruction.Val)...)
		case *ir.CompositeValue:
			for _, value := range instruction.Values {
				found = append(found, g.Functions(value)...)
			}
		}
	}
	return slices.Values(slices.DeleteFunc(found, func(next *ir.Function) bool { return g.inTest[next] != g.inTest[fn] }))
}

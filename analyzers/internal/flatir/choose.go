package flatir

import (
	"fmt"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// maxHelperBlocks bounds the helpers that are executed only for their result. What a larger one
// returns is taken as unknown.
const maxHelperBlocks = 24

// choose finds each function's traits, and the functions that can matter.
func (p *Program) choose() {
	p.types, p.traits = map[types.Type]Type{}, map[*ir.Function]Traits{}
	p.own, p.lowered = map[model.Symbol]*ir.Function{}, map[model.Symbol]*Func{}
	funcs := slices.DeleteFunc(slices.Clone(p.code.Funcs), func(fn *ir.Function) bool {
		return p.code.IsTestCode(fn) || buildir.Outermost(fn).Object() == nil || len(fn.Blocks) == 0
	})
	p.namers = map[model.Symbol][]*ir.Function{}
	own := make([]Traits, len(funcs))
	for i, fn := range funcs {
		own[i] = p.ownTraits(fn)
	}
	for i, fn := range funcs {
		p.spread(fn, own[i])
	}
	for _, fn := range funcs {
		if p.traits[fn]&^(CallsOut|Assigns) != 0 || fn.Parent() != nil || p.isHelper(fn) {
			p.Funcs, p.own[nameOf(fn)] = append(p.Funcs, fn), fn
		}
	}
}

// spread gives traits to a function and to all that lead to it.
func (p *Program) spread(fn *ir.Function, traits Traits) {
	if traits &^= p.traits[fn]; traits == 0 {
		return
	}
	p.traits[fn] |= traits
	if fn.Parent() != nil {
		p.spread(fn.Parent(), traits)
	}
	for _, namer := range p.namers[model.SymbolOf(fn.Object())] {
		p.spread(namer, traits)
	}
	for _, use := range p.code.Uses(fn) {
		p.spread(use.Parent(), at(use, traits))
	}
}

// ownTraits returns those that a function has without the others of its package, and notes which it names.
func (p *Program) ownTraits(fn *ir.Function) Traits {
	var traits Traits
	if does := p.code.EffectsIn(fn); does.Verb() != model.None {
		traits |= Requests
	}
	if p.code.EffectsIn(fn).Has(model.CallsOut) {
		traits |= CallsOut
	}
	for instruction := range buildir.Instructions(fn) {
		switch e, edits := p.code.EditAt(instruction); {
		case !edits, e.List != nil && p.code.IsMadeUp(e.Object): // a manifest's list is only filled in
		case e.Adds || e.Removes:
			traits |= Edits
		default:
			traits |= testsOf(e.Object)
		}
		if store, ok := instruction.(*ir.Store); ok && p.isSeenByCaller(store) {
			traits |= Assigns
		}
		if object := p.code.DeletionReadAt(instruction); object != nil {
			traits |= testsOf(object)
		}
		for _, named := range functionValues(instruction) {
			if name := model.SymbolOf(named.Object()); name != "" && !isSetUp(fn) {
				p.namers[name] = append(p.namers[name], fn)
				traits |= p.importedTraits(name)
			}
		}
	}
	for _, call := range p.code.In(fn) {
		switch role := model.ObjectCallOf(call.Symbol); {
		case role == model.SetsOwner:
			traits |= Owns
		case role == model.TestsDeleted:
			traits |= testsOf(call.Args[0])
		case p.code.CleansOutside(call):
			traits |= Cleans
		}
		if call.Symbol == "" || !p.view.Owns(call.Symbol) {
			continue
		}
		traits |= at(call, p.importedTraits(call.Symbol))
		if call.Common().IsInvoke() {
			if e, _ := p.imported(p.fitting(call)); e != nil {
				traits |= e.Traits
			}
			for _, method := range p.view.Implementations(call.Symbol) {
				traits |= p.importedTraits(method)
			}
		}
	}
	return traits
}

func testsOf(object ir.Value) Traits {
	if kind := finalizer.KindOf(object); kind != "" {
		return TestsOf(kind)
	}
	return TestsAny
}

// at returns the traits that a function has at one call: a test of any object is one of those that it is given.
func at(call *callgraph.Site, traits Traits) Traits {
	objects := finalizer.Objects(call)
	if traits&TestsAny == 0 || len(objects) == 0 {
		return traits
	}
	traits &^= TestsAny
	for _, object := range objects {
		traits |= testsOf(object)
	}
	return traits
}

func (p *Program) isSeenByCaller(store *ir.Store) bool {
	stored := store.Val.Type()
	if list, ok := stored.Underlying().(*types.Slice); ok {
		stored = list.Elem()
	}
	if _, basic := stored.Underlying().(*types.Basic); !basic && p.typeOf(stored).Class == Plain {
		return false
	}
	for address := store.Addr; ; {
		switch part := address.(type) {
		case *ir.FieldAddr:
			if address = part.X; p.typeOf(address.Type()).Class == Object {
				return false
			}
		case *ir.Alloc, *ir.IndexAddr:
			return false
		default:
			return true
		}
	}
}

// functionValues returns the functions of which an instruction makes a method value, or a table's entry.
func functionValues(instruction ir.Instruction) (named []*ir.Function) {
	switch instruction.(type) {
	case *ir.MakeClosure, *ir.CompositeValue, *ir.ChangeType:
		for _, operand := range operands(instruction) {
			if fn, ok := operand.(*ir.Function); ok {
				named = append(named, fn)
			}
		}
	}
	return named
}

// importedTraits leaves out Requests and CallsOut, which errflow's summaries tell of.
func (p *Program) importedTraits(name model.Symbol) Traits {
	if e, _ := p.imported(name); e != nil {
		return e.Traits &^ (Requests | CallsOut)
	}
	return 0
}

// isHelper reports whether a function without traits may carry a verdict from its caller's one
// statement to the next, or is given what may be a tombstone:
//
//	func Done() Outcome
//	func (o Outcome) Finished() bool
//	func (s *scope) fail(err error)
//	func podOf(obj any) *corev1.Pod
func (p *Program) isHelper(fn *ir.Function) bool {
	small := len(fn.Blocks) <= maxHelperBlocks
	for _, param := range fn.Params {
		switch t := param.Type().Underlying().(type) {
		case *types.Interface:
			if t.Empty() || p.typeOf(param.Type()).Class == Error {
				return true
			}
		case *types.Signature:
			return true
		}
	}
	for result := range fn.Signature.Results().Variables() {
		switch t := result.Type(); p.typeOf(t).Class {
		case Bool, Holder, Request:
			return small
		case Error, Object:
			if len(fn.Blocks) <= 3 && len(p.code.In(fn)) <= 3 {
				return true
			}
		default:
			if model.IsResult(t) || model.TypeSymbol(t) == model.ObjectKey {
				return small
			}
			if t == types.Typ[types.String] && len(fn.Blocks) == 1 && len(p.code.In(fn)) == 1 && model.ObjectCallOf(p.code.In(fn)[0].Symbol) == model.GetsField {
				return true
			}
		}
	}
	return len(fn.Blocks) == 1 && len(fn.Blocks[0].Instrs) <= 8 && !slices.ContainsFunc(p.code.In(fn), func(call *callgraph.Site) bool {
		_, builtin := call.Common().Value.(*ir.Builtin)
		return !builtin
	})
}

// nameOf returns a function's symbol. A literal's is that of the function around it, and its number there.
func nameOf(fn *ir.Function) model.Symbol {
	if parent := fn.Parent(); parent != nil {
		return model.Symbol(fmt.Sprintf("%s$%d", nameOf(parent), slices.Index(parent.AnonFuncs, fn)))
	}
	return model.SymbolOf(fn.Object())
}

func (p *Program) typeOf(t types.Type) Type {
	known, ok := p.types[t]
	if !ok {
		known = p.classify(t)
		p.types[t] = known
	}
	return known
}

func (p *Program) classify(t types.Type) Type {
	name := model.TypeSymbol(t)
	switch name {
	case model.RequestType, model.ObjectName:
		return Type{Class: Request}
	case model.Client + ".Client":
		return Type{Class: Client}
	case model.Context:
		return Type{}
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		if under.Info()&types.IsBoolean != 0 {
			return Type{Class: Bool}
		}
	case *types.Pointer:
		if model.HoldsMetadata(under.Elem()) {
			return Type{Object, name}
		}
	case *types.Signature:
		return Type{Class: Holder}
	case *types.Interface:
		switch {
		case model.IsError(t):
			return Type{Class: Error}
		case buildir.MethodOf(t, "GetFinalizers") != nil, model.IsObject(t):
			return Type{Class: Object}
		}
	}
	switch {
	case name == "" || !p.view.Owns(name) || model.HoldsMetadata(t):
		return Type{}
	case model.IsError(t):
		return Type{Class: Error}
	}
	return Type{Class: Holder}
}

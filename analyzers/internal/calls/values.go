package calls

import (
	"go/types"
	"iter"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"
)

// Instructions yields the instructions of a function that can run without a recovered panic.
func Instructions(fn *ir.Function) iter.Seq[ir.Instruction] {
	return func(yield func(ir.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, instruction := range block.Instrs {
				if block.SCC != nil && !yield(instruction) {
					return
				}
			}
		}
	}
}

// InLoop reports whether a block can run again in one call of its function.
func InLoop(b *ir.BasicBlock) bool { return len(b.SCC.Blocks) > 1 || slices.Contains(b.Succs, b) }

// IsLoopBody reports whether fn is the body of a range over a function.
func IsLoopBody(fn *ir.Function) bool { return fn.Parent() != nil && fn.Synthetic != "" }

// Leads reports whether b can run after a, in one function.
func Leads(a, b ir.Instruction) bool {
	if a.Block() == b.Block() {
		return a.ID() < b.ID() || InLoop(a.Block())
	}
	return a.Parent() == b.Parent() && a.Block().Reaches(b.Block())
}

// Precedes reports whether a has always run when b does, in one function.
func Precedes(a, b ir.Instruction) bool {
	if a.Block() == b.Block() {
		return a.ID() < b.ID()
	}
	return a.Parent() == b.Parent() && a.Block().Dominates(b.Block())
}

// Outermost returns the declared function that holds fn, or fn itself.
func Outermost(fn *ir.Function) *ir.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

// Within returns the instruction of fn at which another runs: itself, or the use of the literal that
// holds it. It is nil if there is none.
func (g *Graph) Within(fn *ir.Function, at ir.Instruction) ir.Instruction {
	for at.Parent() != fn {
		literal := at.Parent()
		uses := g.uses[literal]
		if i := slices.IndexFunc(uses, func(use *Call) bool { return use.Parent() == literal.Parent() }); i >= 0 {
			at = uses[i].CallInstruction
		} else if closure := g.closures[literal]; closure != nil {
			at = closure
		} else {
			return nil
		}
	}
	return at
}

// FieldOf returns a field of a struct, or of the one that t points to. It is nil for other types.
func FieldOf(t types.Type, index int) *types.Var {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		return fields.Field(index).Origin()
	}
	return nil
}

// Variable returns the address that a literal has captured as v, or else v.
func (g *Graph) Variable(v ir.Value) ir.Value {
	if free, ok := v.(*ir.FreeVar); ok && g.outer[free] != nil {
		return g.outer[free]
	}
	return v
}

// Stores returns the assignments to the whole of a variable, those in literals too.
func (g *Graph) Stores(address ir.Value) []*ir.Store { return g.stores[g.Variable(address)] }

// Bare returns a value without the conversions around it.
func Bare(v ir.Value) ir.Value {
	for {
		switch conversion := v.(type) {
		case *ir.MakeInterface:
			v = conversion.X
		case *ir.ChangeInterface:
			v = conversion.X
		case *ir.ChangeType:
			v = conversion.X
		case *ir.Convert:
			v = conversion.X
		case *ir.TypeAssert:
			v = conversion.X
		default:
			return v
		}
	}
}

// Source returns a value without conversions and without the local variables, assigned once, that it went through.
func (g *Graph) Source(v ir.Value) ir.Value {
	for {
		v = g.Variable(Bare(v))
		load, ok := v.(*ir.Load)
		if !ok {
			return v
		}
		stores := g.Stores(load.X)
		if _, local := g.Variable(load.X).(*ir.Alloc); !local || len(stores) != 1 || !g.settles(stores[0], load) {
			return v
		}
		v = stores[0].Val
	}
}

// settles reports whether the load reads what the store wrote. A value then never leads back to itself.
func (g *Graph) settles(store *ir.Store, load *ir.Load) bool {
	if store.Parent() == load.Parent() {
		return Precedes(store, load)
	}
	for fn := load.Parent(); fn != nil; fn = fn.Parent() {
		if fn == store.Parent() {
			return true
		}
	}
	return false
}

// A Place names an object within a declared function, by the value that it is part of and the way
// there. An embedded field goes by the name of what embeds it.
type Place struct {
	Root ir.Value
	Path string // such as ".Items[]"
}

// IsElement reports whether the object is one of a collection.
func (p Place) IsElement() bool { return strings.Contains(p.Path, "[]") }

// Param returns the index, the receiver counted, of the declared function's parameter that is the root, or -1.
func (p Place) Param() int {
	if param, ok := p.Root.(*ir.Parameter); ok {
		return slices.Index(param.Parent().Params, param)
	}
	return -1
}

// PlaceOf names the object that a value is, points to, or was copied from.
func (g *Graph) PlaceOf(v ir.Value) Place {
	path := ""
	for {
		switch part := g.Source(v).(type) {
		case *ir.Load:
			v = part.X
		case *ir.FieldAddr:
			v, path = part.X, step(FieldOf(part.X.Type(), part.Field))+path
		case *ir.Field:
			v, path = part.X, step(FieldOf(part.X.Type(), part.Field))+path
		case *ir.IndexAddr:
			v, path = part.X, "[]"+path
		case *ir.Index:
			v, path = part.X, "[]"+path
		case *ir.Extract:
			v = part.Tuple
		case *ir.Alloc:
			stores := g.stores[part]
			if len(stores) != 1 || !isCopy(stores[0]) {
				return Place{part, path}
			}
			v = stores[0].Val
		default:
			return Place{part, path}
		}
	}
}

func step(field *types.Var) string {
	if field == nil || field.Embedded() {
		return ""
	}
	return "." + field.Name()
}

// isCopy reports whether a variable is declared as another object, like that of a range.
func isCopy(store *ir.Store) bool {
	switch store.Val.(type) {
	case *ir.CompositeValue, ir.Constant:
		return false
	}
	declared, ok := store.Addr.(*ir.Alloc)
	if !ok || declared.Block() != store.Block() {
		return false
	}
	return !slices.ContainsFunc(*declared.Referrers(), func(use ir.Instruction) bool {
		return use.Block() == store.Block() && use.ID() < store.ID()
	})
}

// Elements returns what a slice literal or a list of variadic arguments holds.
func Elements(v ir.Value) []ir.Value {
	if slice, ok := v.(*ir.Slice); ok {
		v = slice.X
	}
	array, ok := v.(*ir.Alloc)
	if !ok {
		return nil
	}
	var elements []ir.Value
	for _, use := range *array.Referrers() {
		switch use := use.(type) {
		case *ir.Store:
			if literal, ok := use.Val.(*ir.CompositeValue); ok {
				elements = append(elements, literal.Values...)
			}
		case *ir.IndexAddr:
			for _, use := range *use.Referrers() {
				if store, ok := use.(*ir.Store); ok {
					elements = append(elements, store.Val)
				}
			}
		}
	}
	return elements
}

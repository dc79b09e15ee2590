package buildir

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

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
func (p *Package) Variable(v ir.Value) ir.Value {
	if free, ok := v.(*ir.FreeVar); ok && p.outer[free] != nil {
		return p.outer[free]
	}
	return v
}

// Stores returns the assignments to the whole of a variable, those in literals too.
func (p *Package) Stores(address ir.Value) []*ir.Store { return p.stores[p.Variable(address)] }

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
func (p *Package) Source(v ir.Value) ir.Value {
	for {
		v = p.Variable(Bare(v))
		load, ok := v.(*ir.Load)
		if !ok {
			return v
		}
		stores := p.Stores(load.X)
		if _, local := p.Variable(load.X).(*ir.Alloc); !local || len(stores) != 1 || !p.settles(stores[0], load) {
			return v
		}
		v = stores[0].Val
	}
}

// settles reports whether the load reads what the store wrote. A value then never leads back to itself.
func (p *Package) settles(store *ir.Store, load *ir.Load) bool {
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
func (p *Package) PlaceOf(v ir.Value) Place {
	path := ""
	for {
		switch part := p.Source(v).(type) {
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
			stores := p.stores[part]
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

// MethodOf returns a type's exported method or field, or nil.
func MethodOf(t types.Type, name string) types.Object {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return obj
}

// Closure returns the instruction that makes a literal which captures variables, or nil.
func (p *Package) Closure(literal *ir.Function) *ir.MakeClosure { return p.closures[literal] }

// index notes what a function's literals capture, and what it assigns. The functions around it come first.
func (p *Package) index(fn *ir.Function) {
	for instruction := range Instructions(fn) {
		switch instruction := instruction.(type) {
		case *ir.MakeClosure:
			if literal := instruction.Fn.(*ir.Function); literal.Parent() != nil {
				p.closures[literal] = instruction
				for i, free := range literal.FreeVars {
					p.outer[free] = p.Variable(instruction.Bindings[i])
				}
			}
		case *ir.Store:
			switch address := p.Variable(instruction.Addr).(type) {
			case *ir.Alloc:
				p.stores[address] = append(p.stores[address], instruction)
			case *ir.Global:
				if !p.InTests(fn) && !source.InTestFile(fn.Prog.Fset, instruction.Pos()) {
					p.stores[address] = append(p.stores[address], instruction)
				}
			}
		}
	}
}

// ConstString returns the text of a string constant.
func ConstString(v ir.Value) (string, bool) {
	c, ok := v.(*ir.Const)
	if !ok || c.Value == nil || c.Value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(c.Value), true
}

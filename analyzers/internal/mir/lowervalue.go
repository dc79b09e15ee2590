package mir

import (
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"slices"

	"honnef.co/go/tools/go/ir"
	"honnef.co/go/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// value returns an operand's node, or nil if it cannot matter.
func (l *lowerer) value(v ir.Value) *Node {
	if n := l.values[v]; n != nil {
		return n
	}
	if fn, ok := v.(*ir.Function); ok {
		return l.typed(l.closure(fn), fn.Type(), fn.Source())
	}
	if variable := l.listedVariable(v); variable != nil {
		return l.typed(l.named(variable), v.Type(), v.Source())
	}
	if c, ok := v.(*ir.Const); ok && c.Value != nil {
		return l.constant(c)
	}
	if !l.types.of(v.Type()).matters {
		return nil
	}
	n := &Node{Op: Unknown}
	switch v := v.(type) {
	case *ir.Global:
		n = &Node{Op: Global, Name: model.SymbolOf(v.Object())}
	case *ir.Convert:
		if c, ok := v.X.(*ir.Const); ok && c.Value != nil && c.Value.Kind() == constant.Int {
			n = &Node{Op: Const, Int: c.Int64()}
		}
	case ir.Constant:
		if n.Op = Nil; KindOf(v.Type()) == Struct {
			n.Op = Alloc
		}
	}
	return l.typed(n, v.Type(), v.Source())
}

func (l *lowerer) valueOrUnknown(v ir.Value) *Node {
	if n := l.value(v); n != nil {
		return n
	}
	return l.typed(&Node{Op: Unknown}, v.Type(), v.Source())
}

func (l *lowerer) constant(c *ir.Const) *Node {
	n := &Node{Op: Const}
	switch c.Value.Kind() {
	case constant.Bool:
		if constant.BoolVal(c.Value) {
			n.Int = 1
		}
	case constant.Int:
		n.Int, _ = constant.Int64Val(c.Value)
	case constant.Float:
		number, _ := constant.Float64Val(c.Value)
		n.Op, n.Int = Float, int64(math.Float64bits(number))
	default:
		return nil
	}
	return l.typed(n, c.Type(), c.Source())
}

// closure returns the node, not yet added, for a function or method.
func (l *lowerer) closure(fn *ir.Function) *Node {
	if own := l.funcs[fn]; own != nil {
		return &Node{Op: Closure, Name: own.Name}
	}
	return l.named(fn.Object())
}

// listedVariable returns the variable that v reads, if the table knows it as a function.
func (l *lowerer) listedVariable(v ir.Value) types.Object {
	if load, ok := v.(*ir.Load); ok {
		if global, ok := load.X.(*ir.Global); ok && KindOf(v.Type()) == Function {
			symbol := model.SymbolOf(global.Object())
			if !l.view.Owns(symbol) && model.OfFunc(global.Object()) != (model.Effects{}) {
				return global.Object()
			}
		}
	}
	return nil
}

// named returns a node, not yet added, for a declared function or for a variable that holds one.
func (l *lowerer) named(obj types.Object) *Node {
	if obj == nil {
		return &Node{Op: Unknown}
	}
	n, known := l.callees[obj]
	if !known {
		n = Node{Op: Closure, Name: model.SymbolOf(obj), Effects: model.OfFunc(obj)}
		if verb, _ := model.VerbOf(obj); verb != model.None {
			n.Effects = n.Effects.With(model.SetOf(verb))
		}
		if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
			n.Virtual = types.IsInterface(fn.Signature().Recv().Type())
		}
		l.callees[obj] = n
	}
	return &n
}

func (l *lowerer) makeClosure(v *ir.MakeClosure) {
	fn := v.Fn.(*ir.Function)
	n := l.closure(fn)
	for i, binding := range v.Bindings {
		if fn.Parent() == nil {
			n.Args = append(n.Args, l.value(binding))
		} else if captured := l.value(binding); captured != nil {
			l.values[fn.FreeVars[i]] = captured
		}
	}
	l.define(v, n)
	if name, ok := v.Source().(*ast.Ident); ok && n.Effects.Meets(model.Lifecycle) {
		l.syntax[n] = source.Path(l.pass, name)[1] // the whole of a method value
	}
}

// field returns the address of a field, or nil if it cannot matter.
func (l *lowerer) field(base *Node, holder types.Type, index int, syntax ast.Node) *Node {
	owner := l.types.of(holder).name
	field := typeutil.CoreType(pointee(holder)).(*types.Struct).Field(index)
	sorted := l.types.of(field.Type())
	if base == nil || !sorted.matters && !model.IsFollowed(owner) {
		return nil
	}
	n := &Node{Op: FieldAddr, Name: owner + "." + model.Symbol(field.Name()), Type: sorted.name, Args: []*Node{base}}
	if field.Embedded() {
		n.Int = 1
	}
	return l.add(n, syntax)
}

// fill stores the fields of a composite literal.
func (l *lowerer) fill(object *Node, literal *ir.CompositeValue) {
	fields := typeutil.CoreType(literal.Type()).(*types.Struct)
	for i, v := range literal.Values {
		if literal.Bitmap.Bit(i) == 0 {
			continue
		}
		syntax := element(literal.Source(), fields.Field(i).Name())
		if address := l.field(object, literal.Type(), i, syntax); address != nil {
			l.add(&Node{Op: Store, Args: []*Node{address, l.stored(v)}}, syntax)
		}
	}
}

// element returns the key and value that set a field in a literal, or else the literal.
func element(syntax ast.Node, field string) ast.Node {
	if literal, ok := syntax.(*ast.CompositeLit); ok {
		for _, member := range literal.Elts {
			if pair, ok := member.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == field {
				return pair
			}
		}
	}
	return syntax
}

// stored is valueOrUnknown, but takes a pointer to a constant, the usual optional flag, for that constant:
//
//	UseExistingCluster: ptr.To(false)
func (l *lowerer) stored(v ir.Value) *Node {
	var held []ir.Value
	switch v := v.(type) {
	case *ir.Call:
		if pointer, ok := v.Type().(*types.Pointer); ok && len(v.Call.Args) == 1 && types.Identical(pointer.Elem(), v.Call.Args[0].Type()) {
			held = v.Call.Args
		}
	case *ir.Alloc:
		for _, user := range *v.Referrers() {
			if store, ok := user.(*ir.Store); ok && store.Addr == v {
				held = append(held, store.Val)
			}
		}
	}
	if len(held) == 1 && !l.types.of(v.Type()).matters {
		v = held[0]
	}
	if isNumber(v.Type()) {
		return l.number(v)
	}
	return l.valueOrUnknown(v)
}

// storedInPlace reports whether a literal only initializes a variable, which then is the object.
func storedInPlace(v ir.Value) (*ir.CompositeValue, bool) {
	literal, ok := v.(*ir.CompositeValue)
	if !ok || KindOf(v.Type()) != Struct || len(*v.Referrers()) != 1 {
		return nil, false
	}
	store, ok := (*v.Referrers())[0].(*ir.Store)
	if !ok {
		return nil, false
	}
	_, ok = store.Addr.(*ir.Alloc)
	return literal, ok
}

// variadic returns the array that the builder made for a call's variadic arguments, if v is, indexes or slices one.
func variadic(v ir.Value) *ir.Alloc {
	switch v := v.(type) {
	case *ir.Slice:
		return variadic(v.X)
	case *ir.IndexAddr:
		return variadic(v.X)
	case *ir.Alloc:
		if v.Comment() == "varargs" {
			return v
		}
	}
	return nil
}

// spread lists a call's arguments, the variadic ones singly.
func spread(args []ir.Value) []ir.Value {
	if len(args) == 0 || variadic(args[len(args)-1]) == nil {
		return args
	}
	all := slices.Clone(args[:len(args)-1])
	for _, user := range *variadic(args[len(args)-1]).Referrers() {
		if slot, ok := user.(*ir.IndexAddr); ok {
			all = append(all, (*slot.Referrers())[0].(*ir.Store).Val)
		}
	}
	return all
}

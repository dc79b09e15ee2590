package mir

import (
	"go/ast"
	"go/token"
	"slices"
	"sync"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A View is a unit with all that it imports from the user's module.
type View struct {
	Unit   *Unit
	Units  []*Unit // imports first, Unit last
	syntax map[*Node]ast.Node
	paths  map[string]bool
	index  func() *index
}

// An index finds the nodes that name a thing.
type index struct {
	funcs   map[model.Symbol]*Func
	methods map[string][]*Func       // by bare name
	names   map[model.Symbol][]*Node // calls and values of a function, addresses of a variable or field, boxes of a type
	fields  map[model.Symbol][]*Node // one address of each field, by its struct
	virtual map[string][]*Node       // calls and values of interface methods, by bare name
}

func newView(units []*Unit, syntax map[*Node]ast.Node) *View {
	v := &View{Unit: units[len(units)-1], Units: slices.Clip(units), syntax: syntax, paths: map[string]bool{}}
	for _, u := range units {
		v.paths[u.Path] = true
	}
	v.index = sync.OnceValue(v.buildIndex)
	return v
}

func (v *View) buildIndex() *index {
	x := &index{map[model.Symbol]*Func{}, map[string][]*Func{}, map[model.Symbol][]*Node{}, map[model.Symbol][]*Node{}, map[string][]*Node{}}
	for _, u := range v.Units {
		for _, f := range u.Funcs() {
			x.funcs[f.Name] = f
			if f.Method {
				x.methods[f.Name.Name()] = append(x.methods[f.Name.Name()], f)
			}
			for n := range f.Nodes() {
				x.add(n)
			}
		}
	}
	return x
}

func (x *index) add(n *Node) {
	if n.Op == FieldAddr && x.names[n.Name] == nil {
		x.fields[n.Name.Owner()] = append(x.fields[n.Name.Owner()], n)
	}
	if n.Virtual {
		x.virtual[n.Name.Name()] = append(x.virtual[n.Name.Name()], n)
	} else if n.Name != "" {
		x.names[n.Name] = append(x.names[n.Name], n)
	}
}

// Fields returns one address of each field of a struct type that is followed.
func (v *View) Fields(holder model.Symbol) []*Node { return v.index().fields[holder] }

// Func returns the function of that name, if its body is in view.
func (v *View) Func(name model.Symbol) *Func { return v.index().funcs[name] }

// Methods returns the methods in view that have the bare name.
func (v *View) Methods(name string) []*Func { return v.index().methods[name] }

// Named returns the calls and values of a function, the addresses of a variable or field, or the boxes of a type.
func (v *View) Named(name model.Symbol) []*Node { return v.index().names[name] }

// Virtual returns the calls and values of interface methods that have the bare name.
func (v *View) Virtual(name string) []*Node { return v.index().virtual[name] }

// Mentions reports whether anything in view has one of the effects. It is cheap, so ask it first.
func (v *View) Mentions(effects ...model.Effect) bool {
	return v.Unit.Sees.Has(effects...)
}

// Owns reports whether the user's module declares a symbol. Fields of unnamed structs count.
func (v *View) Owns(s model.Symbol) bool {
	return s.Owner() == "" || v.paths[string(s.Owner())] || v.paths[string(s.Owner().Owner())]
}

// Closed reports whether nothing can import the unit, so that all uses of exported names are in view.
func (v *View) Closed() bool { return v.Unit.Main || v.Unit.Test }

// IsPrivate reports whether all uses of a variable or field are in view.
func (v *View) IsPrivate(s model.Symbol) bool { return v.Owns(s) && !v.Exposed(s) }

// Exposed reports whether code out of view can name a variable, field or function.
func (v *View) Exposed(s model.Symbol) bool { return !v.Closed() && token.IsExported(s.Name()) }

// Dispatches reports whether a method must be looked up in its receiver. One of a library's
// interfaces is known by its name instead, except for the Start that so many share.
func (v *View) Dispatches(n *Node) bool {
	return n.Virtual && !n.Effects.Meets(model.Lifecycle) && (v.Owns(n.Name) || n.Name == model.Manager+".Runnable.Start")
}

// MayDo returns the effects that a call or function value can turn out to have.
func (v *View) MayDo(n *Node) model.Effects {
	if v.Dispatches(n) {
		return model.OfMethodsNamed(n.Name.Name())
	}
	return n.Effects
}

// Syntax returns the source of a node of this package, or nil. For a call it is the *ast.CallExpr,
// and for a field set in a composite literal the *ast.KeyValueExpr.
func (v *View) Syntax(n *Node) ast.Node { return v.syntax[n] }

// SyntaxHere is Syntax for a node of the view's own unit, and nil for any other.
func (v *View) SyntaxHere(n *Node) ast.Node {
	if !v.Here(n) {
		return nil
	}
	return v.syntax[n]
}

// Here reports whether the node is in the view's own unit, where it may report.
func (v *View) Here(n *Node) bool { return n != nil && n.Unit() == v.Unit }

// WithoutUnit returns the view of the imports alone.
func (v *View) WithoutUnit() *View {
	nothing := &Unit{Sees: v.Unit.Sees, Body: &body{funcs: []*Func{}}}
	return newView(append(slices.Clone(v.Units[:len(v.Units)-1]), nothing), nil)
}

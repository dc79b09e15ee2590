package mir

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"sync"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A View is a unit with all that it imports from the user's module.
type View struct {
	Unit   *Unit
	Units  []*Unit // imports first, Unit last
	syntax map[*Node]ast.Node
	first  map[string]int            // by import path, the index of the package's first unit
	users  func() map[string][]*Unit // see byImport

	lowered map[ir.CallInstruction]*Node
	funcs   map[*ir.Function]*Func

	named, virtual  merged[*Node]
	methods         merged[*Func]
	implementations merged[model.Symbol]
}

func newView(units []*Unit, syntax map[*Node]ast.Node) *View {
	v := &View{Unit: units[len(units)-1], Units: slices.Clip(units), syntax: syntax, first: make(map[string]int, len(units))}
	v.users = sync.OnceValue(func() map[string][]*Unit { return byImport(v.Units) })
	for i, u := range slices.Backward(units) {
		v.first[u.Path] = i
	}
	return v
}

// Owns reports whether the user's module declares a symbol. Fields of unnamed structs count.
func (v *View) Owns(s model.Symbol) bool {
	_, owns := v.home(s)
	return owns || s.Owner() == ""
}

// home returns the index of the first unit of the package that declares a symbol. No earlier unit can name it.
func (v *View) home(s model.Symbol) (int, bool) {
	if i, ok := v.first[string(s.Owner())]; ok {
		return i, true
	}
	i, ok := v.first[string(s.Owner().Owner())]
	return i, ok
}

// Mentions reports whether anything in view has one of the effects. It is cheap, so ask it first.
func (v *View) Mentions(effects ...model.Effect) bool {
	return v.Unit.Sees.Has(effects...)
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

// Of returns the view that an imported unit had when it was analysed, without its syntax.
func (v *View) Of(imported *Unit) *View {
	needed := map[string]bool{imported.Path: true}
	var units []*Unit
	for _, u := range slices.Backward(v.Units[:slices.Index(v.Units, imported)+1]) {
		if needed[u.Path] && (!u.Test || imported.Test) {
			units = append(units, u)
			for path := range strings.FieldsSeq(u.Imports) {
				needed[path] = true
			}
		}
	}
	slices.Reverse(units)
	return newView(units, nil)
}

// Lowered returns the node for a call of the view's own unit, or nil if the call cannot matter.
func (v *View) Lowered(call ir.CallInstruction) *Node { return v.lowered[call] }

// LoweredFunc returns what a function of the view's own unit became, or nil for another unit's.
func (v *View) LoweredFunc(fn *ir.Function) *Func { return v.funcs[fn] }

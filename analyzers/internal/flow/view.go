package flow

import (
	"go/token"
	"slices"
	"sync"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A view is a unit with all that it imports from the user's module.
type view struct {
	Unit  *Unit
	Units []*Unit // imports first, Unit last
	paths map[string]bool
	index func() *index
}

// An index finds the nodes that name a thing.
type index struct {
	funcs   map[kube.Symbol]*Func
	methods map[string][]*Func      // by bare name
	names   map[kube.Symbol][]*Node // calls and values of a function, addresses of a variable or field, boxes of a type
	fields  map[kube.Symbol][]*Node // one address of each field, by its struct
	virtual map[string][]*Node      // calls and values of interface methods, by bare name
}

func newView(units []*Unit) *view {
	v := &view{Unit: units[len(units)-1], Units: slices.Clip(units), paths: map[string]bool{}}
	for _, u := range units {
		v.paths[u.Path] = true
	}
	v.index = sync.OnceValue(v.buildIndex)
	return v
}

func (v *view) buildIndex() *index {
	x := &index{map[kube.Symbol]*Func{}, map[string][]*Func{}, map[kube.Symbol][]*Node{}, map[kube.Symbol][]*Node{}, map[string][]*Node{}}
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
func (v *view) Fields(holder kube.Symbol) []*Node { return v.index().fields[holder] }

// Func returns the function of that name, if its body is in view.
func (v *view) Func(name kube.Symbol) *Func { return v.index().funcs[name] }

// Methods returns the methods in view that have the bare name.
func (v *view) Methods(name string) []*Func { return v.index().methods[name] }

// Named returns the calls and values of a function, the addresses of a variable or field, or the boxes of a type.
func (v *view) Named(name kube.Symbol) []*Node { return v.index().names[name] }

// Virtual returns the calls and values of interface methods that have the bare name.
func (v *view) Virtual(name string) []*Node { return v.index().virtual[name] }

// Mentions reports whether anything in view has one of the roles. It is cheap, so ask it first.
func (v *view) Mentions(roles ...kube.Role) bool {
	return v.Unit.Sees&kube.RolesOf(roles...) != 0
}

// Owns reports whether the user's module declares a symbol. Fields of unnamed structs count.
func (v *view) Owns(s kube.Symbol) bool {
	return s.Owner() == "" || v.paths[string(s.Owner())] || v.paths[string(s.Owner().Owner())]
}

// Closed reports whether nothing can import the unit, so that all uses of exported names are in view.
func (v *view) Closed() bool { return v.Unit.Main || v.Unit.Test }

// IsPrivate reports whether all uses of a variable or field are in view.
func (v *view) IsPrivate(s kube.Symbol) bool { return v.Owns(s) && !v.exposed(s) }

// exposed reports whether code out of view can name a variable, field or function.
func (v *view) exposed(s kube.Symbol) bool { return !v.Closed() && token.IsExported(s.Name()) }

// dispatches reports whether a method must be looked up in its receiver. One of a library's
// interfaces is known by its name instead, except for the Start that so many share.
func (v *view) dispatches(n *Node) bool {
	return n.Virtual && n.Role == kube.NoRole && (v.Owns(n.Name) || n.Name == kube.Manager+".Runnable.Start")
}

// mayPlay returns the roles that a call or function value can turn out to have.
func (v *view) mayPlay(n *Node) kube.Roles {
	switch {
	case v.dispatches(n):
		return kube.RolesOfMethod(n.Name.Name())
	case n.Role == kube.NoRole:
		return 0
	}
	return kube.RolesOf(n.Role)
}

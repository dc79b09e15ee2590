package mir

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// An index finds the nodes of one unit that name a thing. All views of the unit share it.
type index struct {
	funcs   map[model.Symbol]*Func
	methods map[string][]*Func       // by bare name
	names   map[model.Symbol][]*Node // calls and values of a function, addresses of a variable or field, boxes of a type
	fields  map[model.Symbol][]*Node // one address of each field, by its struct
	virtual map[string][]*Node       // calls and values of interface methods, by bare name
	acting  []*Node                  // the nodes that have an effect, or may turn out to
}

func (u *Unit) index() *index {
	u.Body.indexOnce.Do(func() {
		x := &index{
			funcs: map[model.Symbol]*Func{}, methods: map[string][]*Func{},
			names: map[model.Symbol][]*Node{}, fields: map[model.Symbol][]*Node{}, virtual: map[string][]*Node{},
		}
		for _, f := range u.Funcs() {
			x.funcs[f.Name] = f
			if f.Method {
				x.methods[f.Name.Name()] = append(x.methods[f.Name.Name()], f)
			}
			for n := range f.Nodes() {
				x.add(n)
			}
		}
		u.Body.index = x
	})
	return u.Body.index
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
	if n.Virtual || n.Effects != (model.Effects{}) {
		x.acting = append(x.acting, n)
	}
}

// merged remembers what the indexes of several units give for a key. The rules share a view, and
// may run side by side.
type merged[T any] struct{ known sync.Map }

func (m *merged[T]) of(key string, units []*Unit, lookUp func(*Unit) []T) []T {
	if len(units) == 1 {
		return slices.Clip(lookUp(units[0]))
	}
	if known, ok := m.known.Load(key); ok {
		return known.([]T)
	}
	var all []T
	for _, u := range units {
		all = append(all, lookUp(u)...)
	}
	all = slices.Clip(all)
	m.known.Store(key, all)
	return all
}

// mayName returns the units that can name a symbol, so that a question about one package's names
// opens none that it imports.
func (v *View) mayName(s model.Symbol) []*Unit {
	home, _ := v.home(s)
	return v.Units[home:]
}

// Func returns the function of that name, if its body is in view.
func (v *View) Func(name model.Symbol) *Func {
	home, ok := v.home(name)
	if !ok {
		return nil
	}
	if fn := v.Units[home].index().funcs[name]; fn != nil {
		return fn
	}
	for _, u := range v.Units[home+1:] {
		if u.Test && u.Path == v.Units[home].Path {
			return u.index().funcs[name]
		}
	}
	return nil
}

// Named returns the calls and values of a function, the addresses of a variable or field, or the boxes of a type.
func (v *View) Named(name model.Symbol) []*Node {
	units := v.mayName(name)
	if len(units) > 1 {
		if fn := v.Func(name); fn != nil && !fn.Method {
			units = v.users()[fn.Unit.Path]
		}
	}
	return v.named.of(string(name), units, func(u *Unit) []*Node { return u.index().names[name] })
}

// byImport lists for each package its own units and those that import it. No other can name its functions.
func byImport(units []*Unit) map[string][]*Unit {
	users := make(map[string][]*Unit, len(units))
	for _, u := range units {
		users[u.Path] = append(users[u.Path], u)
		for path := range strings.FieldsSeq(u.Imports) {
			users[path] = append(users[path], u)
		}
	}
	return users
}

// Fields returns one address of each field of a struct type that is followed.
func (v *View) Fields(holder model.Symbol) []*Node {
	var fields []*Node
	for _, u := range v.mayName(holder) {
		for _, field := range u.index().fields[holder] {
			if !slices.ContainsFunc(fields, func(other *Node) bool { return other.Name == field.Name }) {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

// Methods returns the methods in view that have the bare name.
func (v *View) Methods(name string) []*Func {
	return v.methods.of(name, v.Units, func(u *Unit) []*Func { return u.index().methods[name] })
}

// Virtual returns the calls and values of interface methods that have the bare name.
func (v *View) Virtual(name string) []*Node {
	return v.virtual.of(name, v.Units, func(u *Unit) []*Node { return u.index().virtual[name] })
}

// Implementations returns the methods that are seen to implement a method of one of the user's
// interfaces: their type is converted to it, or is declared beside it.
func (v *View) Implementations(abstract model.Symbol) []model.Symbol {
	return v.implementations.of(string(abstract), v.mayName(abstract), func(u *Unit) []model.Symbol { return u.open().implements[abstract] })
}

// Acting yields the nodes in view that have one of the effects, or may turn out to.
func (v *View) Acting(effects model.Effects) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, u := range v.Units {
			if !u.Effects.Meets(effects) {
				continue
			}
			for _, n := range u.index().acting {
				if v.MayDo(n).Meets(effects) && !yield(n) {
					return
				}
			}
		}
	}
}

package valueflow

import (
	"go/ast"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Settings are what the user's code puts into the fields of a library's options.
type Settings struct {
	// Open means that code out of view may set more.
	Open bool
	// Unseen is Open, but for the mere chance that an importer sets an exported variable or field.
	Unseen bool
	// Places are where the options are built.
	Places []*mir.Node
	g      *Graph
	fields map[string][]*mir.Node
}

// Settings reads options that are given as a struct, a pointer to one, or functions that edit one.
// It ignores the order of stores.
func (g *Graph) Settings(options ...*mir.Node) Settings {
	s := Settings{g: g, fields: map[string][]*mir.Node{}}
	s.read(options, nil)
	return s
}

// read gathers the fields of the values and of the places, and of all that is copied into them.
func (s *Settings) read(values, places []*mir.Node) {
	seen := map[*mir.Node]bool{}
	for len(values)+len(places) > 0 {
		for _, value := range values {
			for _, origin := range s.g.Origins(value, nil) {
				places = append(places, s.placesOf(origin.Node)...)
			}
		}
		values = nil
		for _, place := range places {
			if !seen[place] {
				seen[place] = true
				s.Places = append(s.Places, place)
				values = append(values, s.scan(place)...)
			}
		}
		places = nil
	}
}

func (s *Settings) placesOf(origin *mir.Node) []*mir.Node {
	switch origin.Op {
	case mir.Nil:
		return nil
	case mir.Closure:
		if fn := s.g.Func(origin.Name); fn != nil && !fn.Method && fn.Param(0) != nil {
			return []*mir.Node{fn.Param(0)}
		}
	case mir.Alloc:
		return []*mir.Node{origin}
	case mir.Global, mir.FieldAddr:
		if s.g.Owns(origin.Name) {
			s.Open = s.Open || s.g.Exposed(origin.Name)
			return s.g.Named(origin.Name)
		}
	}
	s.Open, s.Unseen = true, true
	return nil
}

// scan notes the fields that are named through a place, and returns the structs copied into it.
func (s *Settings) scan(place *mir.Node) (copied []*mir.Node) {
	for _, use := range s.g.Uses(place, nil) {
		switch n := use.Node; {
		case n.Op == mir.FieldAddr:
			s.fields[n.Name.Name()] = append(s.fields[n.Name.Name()], n)
		case n.Op == mir.Store && n.Args[0] == use.Value:
			copied = append(copied, n.Args[1])
		case use.Value.Kind != mir.Struct && (!n.IsCall() || !model.OnlyReads(s.g.calls.Targets(n)[0].Name)):
			s.Open, s.Unseen = true, true
		}
	}
	return copied
}

// Nested returns the settings of a field that is a struct itself.
func (s Settings) Nested(field string) Settings {
	nested := Settings{Open: s.Open, Unseen: s.Unseen, g: s.g, fields: map[string][]*mir.Node{}}
	nested.read(nil, s.fields[field])
	return nested
}

// Writes returns the stores to a field, but for those of nil, and the nodes that take its address elsewhere.
func (s Settings) Writes(field string) []*mir.Node {
	return slices.DeleteFunc(Writes(s.fields[field]...), func(n *mir.Node) bool { return n.Op == mir.Store && n.Args[1].Op == mir.Nil })
}

// MaySet reports whether a field may be set.
func (s Settings) MaySet(field string) bool { return s.Open || len(s.Writes(field)) > 0 }

// Writes returns what may change the contents of the addresses: stores, and whatever takes the
// address elsewhere, such as a call that binds a flag.
func Writes(addresses ...*mir.Node) []*mir.Node {
	var writes []*mir.Node
	for _, address := range addresses {
		for _, user := range address.Users {
			if user.Op != mir.Load && user.Op != mir.FieldAddr {
				writes = append(writes, user)
			}
		}
	}
	return writes
}

// Assigned returns the source of the value that a store of this package puts into a field, or of
// the whole store where one call gives several values.
func (g *Graph) Assigned(store *mir.Node) ast.Node {
	switch syntax := g.Syntax(store).(type) {
	case *ast.KeyValueExpr:
		return syntax.Value
	case *ast.AssignStmt:
		field := g.Syntax(store.Args[0])
		if i := slices.IndexFunc(syntax.Lhs, func(e ast.Expr) bool { return field != nil && source.Contains(e, field) }); i >= 0 && len(syntax.Lhs) == len(syntax.Rhs) {
			return syntax.Rhs[i]
		}
	}
	return g.Syntax(store)
}

// Constants returns the numbers or flags that a write may store, or nil unless all are constants.
func (g *Graph) Constants(write *mir.Node) []int64 {
	if write.Op != mir.Store {
		return nil
	}
	var values []int64
	for _, origin := range g.Origins(write.Args[1], nil) {
		if origin.Node.Op != mir.Const {
			return nil
		}
		values = append(values, origin.Node.Int)
	}
	return values
}

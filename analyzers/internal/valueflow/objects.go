package valueflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A path is the fields through which an object under way holds the value that a search is about,
// outermost first. It is nil for that value itself. Equal paths are one pointer.
type path struct {
	field model.Symbol
	load  *mir.Node // of the field, in a backward search
	rest  *path
}

// maxDepth bounds a path, and maxPaths those of one search, which a recursive type would make endless. A
// field beyond either stands for that field of all objects, which adds origins and uses and loses none.
const (
	maxDepth = 3
	maxPaths = 32
)

// extend returns the path of an object whose field holds what rest leads to, or nil if that is beyond the bounds.
func (w *walk) extend(field model.Symbol, load *mir.Node, rest *path) *path {
	depth := 1
	for p := rest; p != nil; p = p.rest {
		depth++
	}
	key := path{field, load, rest}
	if depth <= maxDepth && len(w.paths) < maxPaths && w.paths[key] == nil {
		if w.paths == nil {
			w.paths = map[path]*path{}
		}
		w.paths[key] = &key
	}
	return w.paths[key]
}

// objects are the structs that a pointer or struct value may be, each as the place that it lies in:
// a new variable, a package variable, or a field. They are nil where one is not known.
type objects []*mir.Node

// objectsOf is asked of the struct in which a field is named.
func (g *Graph) objectsOf(base *mir.Node) objects {
	known, asked := g.objects[base]
	if asked {
		return known
	}
	g.objects[base] = nil // for the questions that this one leads back to
	for _, origin := range g.Origins(base, nil) {
		if IsPlace(origin.Node) {
			known = append(known, origin.Node)
		} else if origin.Node.Op != mir.Nil {
			return nil
		}
	}
	g.objects[base] = known
	return known
}

// IsPlace reports whether a node is the address of a variable or field.
func IsPlace(n *mir.Node) bool {
	return n.Op == mir.Alloc || n.Op == mir.Global || n.Op == mir.FieldAddr
}

func (o objects) mayBe(place *mir.Node) bool {
	return o == nil || slices.ContainsFunc(o, func(other *mir.Node) bool {
		return other == place || place.Op != mir.Alloc && other.Op == place.Op && other.Name == place.Name
	})
}

// names returns the nodes that stand for the same place.
func (g *Graph) names(place *mir.Node) []*mir.Node {
	if place.Op == mir.Global || place.Op == mir.FieldAddr {
		return g.Named(place.Name)
	}
	return []*mir.Node{place}
}

// isShared reports whether a field may be given different values in different objects, so that it is
// worth telling them apart: it is set in several places, or in a function that runs for several callers.
func (g *Graph) isShared(field *mir.Node) bool {
	shared, known := g.shared[field.Name]
	if known {
		return shared
	}
	g.shared[field.Name] = false
	stores := Stores(g.Named(field.Name)...)
	shared = len(stores) > 1
	if len(stores) == 1 {
		seen := map[*mir.Func]bool{}
		for fn := stores[0].Func(); !seen[fn] && !shared; {
			seen[fn] = true
			calls := slices.DeleteFunc(slices.Clone(g.Named(fn.Name)), func(n *mir.Node) bool { return !n.IsCall() })
			if shared = len(calls) > 1; len(calls) == 1 {
				fn = calls[0].Func()
			}
		}
	}
	g.shared[field.Name] = shared
	return shared
}

// UsesOfAliases returns the uses of an object or channel under all its names, wherever it is made.
func (g *Graph) UsesOfAliases(n *mir.Node) []Use {
	var uses []Use
	for _, origin := range g.Origins(n, nil) {
		for _, name := range g.names(origin.Node) {
			uses = append(uses, g.Uses(name, nil)...)
		}
	}
	return uses
}

// isTraceable reports whether following each object forward finds its way to a node, which it does
// not where the node is a copy of an object that is not known.
func (g *Graph) isTraceable(base *mir.Node) bool {
	seen := map[*mir.Node]bool{}
	for pending := []*mir.Node{base}; len(pending) > 0; pending = pending[1:] {
		places := g.objectsOf(pending[0])
		if places == nil {
			return false
		}
		for _, place := range places {
			for _, store := range Stores(g.names(place)...) {
				if !seen[store] {
					seen[store] = true
					pending = append(pending, store.Args[1])
				}
			}
		}
	}
	return true
}

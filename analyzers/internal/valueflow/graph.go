// Package valueflow answers where a value comes from and where it goes, through variables, fields,
// closures, interfaces and calls, across the packages of the user's module.
//
// It searches the graph of package mir on demand, and matches each return with the call that it came
// in by. Two values of one struct type are two values: a field is followed through the object that it
// is part of, and stands for that field of all objects only where that object is not known. It ignores
// the order of stores, which can only add origins and uses: a rule that needs all of them to agree
// errs towards silence. What goes into a map, a slice or a channel leaves its view.
package valueflow

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Graph answers for one unit and what it imports.
type Graph struct {
	*mir.View
	calls   Calls
	objects map[*mir.Node]objects
	shared  map[model.Symbol]bool // see isShared
}

// Calls resolves calls. That takes the flow of function values and receivers in its turn, so the
// call graph is built on the fly, by package callgraph.
type Calls interface {
	Targets(call *mir.Node) []mir.Target
	Callers(fn *mir.Func) *Callers
}

// Callers are the calls of one function.
type Callers struct {
	Calls []mir.Target
	// Handed holds where the function, as a value, goes to code that is not seen.
	Handed []Use
	// Registered holds the conversions that make an entry point of it.
	Registered []*mir.Node
	// Entries holds the calls that take it, as a value, into each function.
	Entries map[*mir.Func][]*mir.Node
	// Open means that there may be more calls: the function is handed on, an interface may
	// reach it, or importers can name it.
	Open bool
}

// New returns the flow of values in a view.
func New(view *mir.View, calls Calls) *Graph {
	return &Graph{View: view, calls: calls, objects: map[*mir.Node]objects{}, shared: map[model.Symbol]bool{}}
}

package finalizer

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A summary is what callers need to know of a function. Exported functions pass theirs on as a fact.
type summary struct {
	Adds, Removes bool           // a finalizer, of one object rather than of a list's elements
	TestsDeletion bool           // its bool result may tell of a deletion timestamp or a finalizer
	Creates       params         // the objects that it creates
	Updates       params         // those that it updates or patches
	Edits         params         // those that it leaves with a finalizer removed, for the caller to store
	EditsHeld     []model.Symbol // the types of those that it leaves so in a field of what it is given
	Cleanups      params         // the functions that it calls ahead of a finalizer's removal
	Builds        bool           // it returns a new object that was not read from the cluster
	Patches       bool           // it returns a patch that removes a finalizer
	List          listChange     // how the list that it returns differs from the one that it is given
	Keys          []string       // the labels or annotations that it sets, or that its bool result tests

	Returns     kinds      // the failures that its error reports
	Conditional kinds      // those that it reports only when it deletes rather than creates or updates
	Selectors   []selector // the arguments that make it delete
	Swallows    kinds      // the failures that it drops, and that were no finding without its callers
	Drops       []drop     // where it drops them
	Passes      bool       // its error may stem from NotFound
	Hides       bool       // and IsNotFound may be false of it
	Blocks      []target   // the deletes whose NotFound it returns
}

// AFact implements analysis.Fact.
func (*summary) AFact() {}

// params is a set of parameter indexes, the receiver counted.
type params uint64

func only(index int) params {
	if index < 0 {
		return 0
	}
	return 1 << index
}

// of returns the arguments that a call passes for the parameters.
func (p params) of(call *callgraph.Site) []ir.Value {
	var args []ir.Value
	for i, arg := range call.Args {
		if p&only(i) != 0 {
			args = append(args, arg)
		}
	}
	return args
}

// nothing is the summary of a function of which nothing is known.
var nothing = &summary{}

// callee returns the summary of what a call calls.
func (c *Code) callee(call *callgraph.Site) *summary {
	if body := call.Body(); body != nil {
		return c.summaries[body]
	}
	return cmp.Or(c.imported[call.Callee], c.dispatched[call], nothing)
}

// summarize notes what each function does itself, and hands that up to its callers.
func (c *Code) summarize() {
	for call := range c.AllCalls {
		if _, asked := c.imported[call.Callee]; !asked && call.Callee != nil {
			c.imported[call.Callee] = nil
			if s := new(summary); call.Callee.Pkg() != nil && call.Callee.Pkg() != c.pass.Pkg && c.pass.ImportObjectFact(call.Callee, s) {
				c.imported[call.Callee] = s
			}
		}
		if call.Common().IsInvoke() && call.Verb == model.None && len(call.Bodies) == 0 && call.Node != nil {
			c.dispatch(call)
		}
	}
	for _, fn := range c.Funcs {
		c.summaries[fn] = &summary{}
	}
	for _, fn := range c.Funcs {
		s, answers := c.summaries[fn], returnsBool(fn)
		tags := mayTag(fn)
		for instruction := range buildir.Instructions(fn) {
			c.noteEdit(instruction)
			s.TestsDeletion = s.TestsDeletion || answers && c.readsDeletion(instruction)
			if key, sets := constantKey(instruction); tags && key != "" && sets != answers {
				s.Keys = append(s.Keys, key)
			}
		}
	}
	for call := range c.AllCalls {
		c.propagate(call)
	}
}

// mayTag reports whether a function has the type of one that sets, or tests, a key on an object.
func mayTag(fn *ir.Function) bool {
	return (returnsBool(fn) || fn.Signature.Results().Len() == 0) &&
		slices.ContainsFunc(fn.Params, func(param *ir.Parameter) bool { return model.IsObject(param.Type()) })
}

func returnsBool(fn *ir.Function) bool {
	return fn.Signature.Results().Len() > 0 && fn.Signature.Results().At(0).Type() == types.Typ[types.Bool]
}

// propagate adds what a call does to the function that makes it, and to its callers.
func (c *Code) propagate(call *callgraph.Site) {
	fn, outer := call.Parent(), buildir.Outermost(call.Parent())
	s := c.summaries[fn]
	adds, removes := s.Adds || c.Adds(call.CallInstruction), s.Removes || c.Removes(call.CallInstruction)
	tests := s.TestsDeletion || c.callee(call).TestsDeletion && returnsBool(fn)
	if adds != s.Adds || removes != s.Removes || tests != s.TestsDeletion {
		s.Adds, s.Removes, s.TestsDeletion = adds, removes, tests
		c.propagateToUses(fn)
	}
	for _, key := range c.callee(call).Keys {
		if !slices.Contains(s.Keys, key) && mayTag(fn) && returnsBool(fn) == (call.Result(0) != nil && errflow.IsUsed(call)) {
			s.Keys = append(s.Keys, key)
			c.propagateToUses(fn)
		}
	}
	s = c.summaries[outer]
	created, updated := s.Creates|c.paramsAmong(outer, c.created(call)), s.Updates|c.paramsAmong(outer, c.updated(call))
	if created != s.Creates || updated != s.Updates {
		s.Creates, s.Updates = created, updated
		c.propagateToUses(outer)
	}
}

func (c *Code) propagateToUses(fn *ir.Function) {
	for _, use := range c.Uses(fn) {
		c.propagate(use)
	}
}

func (c *Code) paramsAmong(fn *ir.Function, objects []ir.Value) params {
	var found params
	for _, object := range objects {
		if place := c.PlaceOf(object); place.Root.Parent() == fn && !place.IsElement() {
			found |= only(place.Param())
		}
	}
	return found
}

func (c *Code) created(call *callgraph.Site) []ir.Value {
	if call.Verb == model.Create {
		return Objects(call)
	}
	return c.callee(call).Creates.of(call)
}

func (c *Code) updated(call *callgraph.Site) []ir.Value {
	if call.Verb == model.Update {
		return Objects(call)
	}
	return c.callee(call).Updates.of(call)
}

func (c *Code) export() {
	for _, fn := range c.Funcs {
		if s := c.summaries[fn]; fn.Object() != nil && fn.Object().Exported() {
			if s.Builds, s.Patches, s.List = c.builds(fn), c.makesRemovingPatch(fn), c.listChangeBy(fn); !reflect.ValueOf(*s).IsZero() {
				c.pass.ExportObjectFact(fn.Object(), s)
				c.leaveToImporters(s)
			}
		}
	}
	for method, body := range c.SoleImplementations(c.pass.Pkg) {
		if s := c.summaries[body]; s.Returns|s.Swallows != 0 || len(s.EditsHeld) > 0 {
			c.pass.ExportObjectFact(method, &summary{
				Removes: s.Removes, EditsHeld: s.EditsHeld, Returns: s.Returns, Swallows: s.Swallows, Drops: s.Drops, Passes: s.Passes, Hides: s.Hides,
			})
		}
	}
}

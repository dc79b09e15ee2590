package errflow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A summary is what callers need to know of a function. Exported functions pass theirs on as a fact.
type summary struct {
	Does    model.Effects // its own, and those of all that it calls
	Repeats bool          // it is a retry helper: it calls a function among its arguments again and again
	Ends    termination   // in a fact only: a Tracer works out those of its own package
	Role    model.Effect  // likewise: what it does with the error that it is given
	Keeps   bool          // likewise: it returns an error whenever it is given one
}

// AFact implements analysis.Fact.
func (*summary) AFact() {}

// Summaries holds those of a package's functions and of what they call. It does not change, so
// analyzers may share it.
type Summaries struct {
	*callgraph.Sites
	local    map[*ir.Function]*summary
	imported map[types.Object]*summary
	anyBody  map[*callgraph.Site]model.Effects // of the Bodies of a call that has no one Body
}

func summarize(pass *analysis.Pass) *Summaries {
	s := &Summaries{callgraph.SitesOf(pass), map[*ir.Function]*summary{}, map[types.Object]*summary{}, map[*callgraph.Site]model.Effects{}}
	for _, fn := range s.Funcs {
		s.local[fn] = &summary{}
		for instruction := range buildir.Instructions(fn) {
			s.local[fn].Does = s.local[fn].Does.With(s.ownEffects(instruction))
		}
	}
	for call := range s.AllCalls {
		fn, ok := call.Callee.(*types.Func)
		if _, asked := s.imported[call.Callee]; ok && !asked && fn.Pkg() != nil && fn.Pkg() != pass.Pkg {
			if s.imported[fn] = new(summary); !pass.ImportObjectFact(fn, s.imported[fn]) {
				s.imported[fn] = nil
			}
		}
	}
	for call := range s.AllCalls {
		s.noteRepetition(call)
		for _, body := range call.Bodies {
			s.noteBody(call, body)
		}
	}
	for call := range s.AllCalls {
		s.propagate(call)
	}
	return s
}

// AllCalls yields every call of the package.
func (s *Summaries) AllCalls(yield func(*callgraph.Site) bool) {
	for _, fn := range s.Funcs {
		for _, call := range s.In(fn) {
			if !yield(call) {
				return
			}
		}
	}
}

// callee returns the summary of what a call calls, or nil for code out of view.
func (s *Summaries) callee(call *callgraph.Site) *summary {
	if body := call.Body(); body != nil {
		return s.local[body]
	}
	return s.imported[call.Callee]
}

// Sees reports whether a call runs a function of the user's module that has a summary.
func (s *Summaries) Sees(call *callgraph.Site) bool { return s.callee(call) != nil }

// propagate adds what a call does to the function that makes it, and to its callers.
func (s *Summaries) propagate(call *callgraph.Site) {
	caller, does := s.local[call.Parent()], s.Runs(call)
	if call.Deferred() { // it gives back what the function itself took
		does = does.Without(model.Releases)
	}
	if does = does.With(caller.Does); does != caller.Does {
		caller.Does = does
		for _, use := range s.Uses(call.Parent()) {
			if !slices.Contains(use.Passed, call.Parent()) {
				s.noteBody(use, call.Parent())
			}
			s.propagate(use)
		}
	}
}

func (s *Summaries) noteBody(call *callgraph.Site, body *ir.Function) {
	if call.Body() == nil {
		s.anyBody[call] = s.anyBody[call].With(s.local[body].Does)
	}
}

// noteRepetition marks a function as a retry helper if the call repeats one of its parameters:
//
//	for range attempts { if err = try(); err == nil { break } }
//	return wait.ExponentialBackoff(steps, func() (bool, error) { return try() == nil, nil })
//	return retry.OnError(steps, always, try)
func (s *Summaries) noteRepetition(call *callgraph.Site) {
	fn := buildir.Outermost(call.Parent())
	isParam := func(v ir.Value) bool {
		_, isFunc := v.Type().Underlying().(*types.Signature)
		return isFunc && s.PlaceOf(v).Path == "" && s.PlaceOf(v).Root.Parent() == fn && s.PlaceOf(v).Param() >= 0
	}
	switch {
	case call.Callee != nil && !s.Repeats(call), s.local[fn].Repeats, model.ErrorResult(fn.Signature) < 0:
	case s.Repeats(call) && slices.ContainsFunc(call.Args, isParam),
		isParam(call.Common().Value) && (buildir.InLoop(call.Block()) || call.Parent() != fn && slices.ContainsFunc(s.Uses(call.Parent()), s.Repeats)):
		s.local[fn].Repeats = true
		for _, use := range s.Uses(fn) {
			s.noteRepetition(use)
		}
	}
}

// Repeats reports whether the call is a poll or retry, a library's or the project's.
func (s *Summaries) Repeats(call *callgraph.Site) bool {
	if callee := s.callee(call); callee != nil {
		return callee.Repeats
	}
	return model.Of(call.Symbol).Has(model.CallAgain)
}

// Awaits reports whether fn has run when one of its uses returns, as a handler that is only registered has not.
func (s *Summaries) Awaits(use *callgraph.Site, fn *ir.Function) bool {
	if use.Detached() || model.Of(use.Symbol).Has(model.CallLater) {
		return false
	}
	return use.Calls(fn) || s.Repeats(use) || model.Of(use.Symbol).Has(model.CallNow, model.CallAsync) || use.Verb != model.None ||
		fn.Parent() != nil && !slices.ContainsFunc(use.Args, callgraph.IsQueue)
}

// export passes on the summaries that tell an importer more than it would assume of code out of view.
func (t *Tracer) export() {
	for _, fn := range t.Funcs {
		if fn.Object() == nil || !fn.Object().Exported() {
			continue
		}
		fact, results := *t.local[fn], fn.Signature.Results().Len()
		if results > 0 {
			fact.Ends, fact.Role, fact.Keeps = t.terminationOf(fn), t.wrapperRole(fn), t.keepsFailure(fn)
		}
		assumed := summary{Does: model.SetOf(model.Mutates)}
		if results > 0 {
			assumed = summary{Ends: maySucceed}
		}
		news := fact
		news.Does = news.Does.Without(model.IgnoresContext) // that alone is not worth a fact
		if news != assumed || slices.ContainsFunc(fn.Params, isError) || model.ErrorResult(fn.Signature) >= 0 ||
			results > 0 && model.IsResult(fn.Signature.Results().At(0).Type()) {
			t.pass.ExportObjectFact(fn.Object(), &fact)
		}
	}
	if len(t.Funcs) == 0 {
		return
	}
	for method, body := range t.SoleImplementations(t.pass.Pkg) {
		if does := t.local[body].Does; onlyObserves(does) && method.Signature().Results().Len() == 0 {
			t.pass.ExportObjectFact(method, &summary{Does: does})
		} else if does.Verb() != model.None && does.Meets(model.Changing) || isObjectStore(body, does) {
			t.pass.ExportObjectFact(method, &summary{Does: does.With(model.SetOf(model.Mutates)), Ends: maySucceed})
		}
	}
}

// isObjectStore reports whether a method is given an API object alone, and touches only memory.
func isObjectStore(method *ir.Function, does model.Effects) bool {
	return does.Verb() == model.None && !does.Has(model.CallsOut) && model.ErrorResult(method.Signature) >= 0 &&
		len(method.Params) == 2 && model.IsObject(method.Params[1].Type())
}

func isError(param *ir.Parameter) bool { return model.IsError(param.Type()) }

package errflow

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A summary is what callers need to know of a function. Exported functions pass theirs on as a fact.
type summary struct {
	Does    traits
	Creates params // the objects that it creates
	Updates params // those that it updates or patches
	Edits   params // those that it leaves with a finalizer removed, for the caller to store
	Builds  bool   // it returns a new object that was not read from the cluster
	Ends    habit
	Role    model.Effect

	Returns  kinds     // the failures that its error reports
	ByTurns  kinds     // those that it reports only when it deletes rather than creates or updates
	Picks    []pick    // the arguments that make it delete
	Swallows kinds     // the failures that it drops, and that were no finding without its callers
	Passes   bool      // its error may stem from NotFound
	Hides    bool      // and IsNotFound may be false of it
	Blocks   []subject // the deletes whose NotFound it returns
}

// AFact implements analysis.Fact.
func (*summary) AFact() {}

// A habit is how a function with an error or a reconcile result ends.
type habit uint8

const (
	undecided habit = iota
	maySucceed
	neverFails
	alwaysFails
	alwaysRequeues // or fails
)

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

// callee returns the summary of what a call calls, or nil for code that we cannot see.
func (t *tracer) callee(call *callgraph.Site) *summary {
	if body := call.Body(); body != nil {
		return t.summaries[body]
	}
	fn, ok := call.Callee.(*types.Func)
	if !ok || fn.Pkg() == nil || fn.Pkg() == t.pass.Pkg {
		return nil
	}
	s, asked := t.imported[fn]
	if !asked {
		if s = new(summary); !t.pass.ImportObjectFact(fn, s) {
			s = nil
		}
		t.imported[fn] = s
	}
	return s
}

// ends tells how the callee ends, if we can see it.
func (t *tracer) ends(call *callgraph.Site) habit {
	if body := call.Body(); body != nil {
		return t.habitOf(body)
	}
	if s := t.callee(call); s != nil {
		return s.Ends
	}
	return undecided
}

func (t *tracer) habitOf(fn *ir.Function) habit {
	s := t.summaries[fn]
	if s.Ends != undecided {
		return s.Ends
	}
	s.Ends = maySucceed // for a recursive call
	errorAt := model.ErrorResult(fn.Signature)
	never, fails, again := errorAt >= 0 && !t.defersLiteral(fn), true, true
	for _, ret := range t.layoutOf(fn).returns {
		failed, requeued := false, false
		for i := range ret.Results {
			switch v := returned(ret, i); {
			case i == errorAt:
				never, failed = never && isZero(v), t.prior(v) == set
			case model.IsResult(v.Type()):
				requeued = t.prior(v) != zero
			}
		}
		failed = failed || !t.layoutOf(fn).smooth[ret.Block().Index] && errorAt >= 0 && !isZero(returned(ret, errorAt))
		fails, again = fails && failed, again && (failed || requeued)
	}
	switch {
	case fails:
		s.Ends = alwaysFails
	case again:
		s.Ends = alwaysRequeues
	case never:
		s.Ends = neverFails
	}
	return s.Ends
}

func (t *tracer) defersLiteral(fn *ir.Function) bool {
	return slices.ContainsFunc(t.layoutOf(fn).deferred, func(call *callgraph.Site) bool {
		return call.Body() != nil && call.Body().Parent() != nil
	})
}

// export passes on the summaries that tell an importer more than a library function's type does.
func (t *tracer) export() {
	for _, fn := range t.Funcs {
		if fn.Object() == nil || !fn.Object().Exported() {
			continue
		}
		s, results := t.summaries[fn], fn.Signature.Results()
		s.Builds = t.builds(fn)
		decides := model.ErrorResult(fn.Signature) >= 0 || results.Len() > 0 && model.IsResult(results.At(0).Type())
		if decides {
			t.habitOf(fn)
			t.wrapperRole(fn)
		}
		if decides || s.Builds || s.Swallows != 0 || s.Edits != 0 || s.Does&^keeps != 0 || s.Does == 0 && results.Len() == 0 {
			t.pass.ExportObjectFact(fn.Object(), s)
		}
	}
	for method, body := range t.SoleImplementations(t.pass.Pkg) {
		if s := t.summaries[body]; s.Returns != 0 {
			t.pass.ExportObjectFact(method, &summary{Does: s.Does | keeps, Ends: maySucceed, Returns: s.Returns, Passes: s.Passes, Hides: s.Hides})
		}
	}
}

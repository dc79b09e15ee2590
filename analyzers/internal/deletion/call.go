package deletion

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A call is one that the machine is executing.
type call struct {
	*machine
	*flatir.Instr
	args []*value
	next int32 // where its function goes on
}

// run executes the call, and reports whether the path goes straight on.
func (c call) run() bool {
	callee := c.Callee
	if callee.Dynamic && callee.Verb != model.None {
		c.args = c.args[1:]
	}
	if callee.Virtual && c.args[0].is(unasserted) {
		c.note(Step{Kind: Panics})
	}
	if callee.Verb != model.None {
		c.request()
		return false
	}
	if result, ok := c.inLibrary(); ok {
		c.regs[c.Dst] = c.identify(result, c.Type, 0)
		return true
	}
	if callee.Cleans {
		c.note(Step{Kind: Deletes, Outside: true})
	}
	if model.Of(callee.Name).Has(model.CallAgain, model.CallNow, model.CallOnce) && c.callBack(c.lastFunction()) {
		return false
	}
	f, args := c.resolve()
	if f != nil && c.isWorthEntering(f, args) && c.enter(f, args, false) {
		return false
	}
	return c.summarize(f)
}

func (c call) inLibrary() (*value, bool) {
	row := model.Of(c.Callee.Name)
	switch role := row.OnError(); {
	case c.Callee.Dynamic:
		return nil, false
	case role == model.AppendsInto:
		if isSet(c.args[1]) {
			c.store(c.args[0], c.args[1])
		}
		return c.not(c.equal(c.args[1], c.zero)), true
	case role != model.None:
		return c.onError(c.Callee, role, c.args), true
	case row.Has(model.TestsFinalizer):
		return c.contains(c.objectAt(c.args[0]), c.args[1]), true
	case c.argument(finalizers) != nil && len(c.args) == 2 && c.Type.Class == flatir.Bool && c.program.Func(c.Callee.Name) == nil && c.argument(closure) == nil:
		return c.contains(c.argument(finalizers).part(0), c.args[1]), true // slices.Contains and its like
	}
	return c.onObject()
}

func (c call) lastFunction() *value {
	for _, arg := range slices.Backward(c.args) {
		if arg.is(closure) {
			return arg
		}
	}
	return nil
}

// resolve returns the function that the call runs, if that is one and is in view, with its arguments.
func (c call) resolve() (*flatir.Func, []*value) {
	name, args := c.Callee.Name, c.args
	switch {
	case c.Callee.Dynamic && args[0].is(closure):
		return c.bind(args[0], args[1:])
	case c.Callee.Dynamic:
		args = args[1:]
	case c.Callee.Virtual && args[0].is(box):
		name, args = model.Symbol(args[0].text+"."+name.Name()), append([]*value{args[0].part(0)}, args[1:]...)
	case c.Callee.Virtual && c.objectAt(args[0]) != nil && c.objectAt(args[0]).text != "":
		name = model.Symbol(c.objectAt(args[0]).text + "." + name.Name())
	case c.Callee.Virtual:
		name = c.program.Implementation(c.Callee)
	case !c.Callee.Own:
		return nil, nil
	}
	f := c.program.Func(name)
	if f == nil || len(args) > len(f.Params) {
		return nil, nil
	}
	return f, append(make([]*value, len(f.Params)-len(args)), args...) // a method value's receiver is not known
}

func (m *machine) bind(fn *value, args []*value) (*flatir.Func, []*value) {
	f := m.program.Func(model.Symbol(fn.text))
	if f == nil {
		return nil, nil
	}
	params := make([]*value, len(f.Params))
	if fn.n == 1 {
		copy(params, slices.Concat(fn.parts, args))
		return f, params
	}
	copy(params, args)
	return f, append(params, fn.parts...)
}

// callBack runs a function that a library is given, once, and reports whether it could.
func (c call) callBack(fn *value) bool {
	if fn == nil {
		return false
	}
	f, args := c.bind(fn, nil)
	if f == nil || !c.isWorthEntering(f, args) {
		c.summarizeCallbacks()
		return false
	}
	return c.enter(f, args, true)
}

// enter starts a function in a new frame, unless it is running already.
func (c call) enter(f *flatir.Func, args []*value, callback bool) bool {
	for outer := c.Frame; outer != nil; outer = outer.Caller.Frame {
		if outer.Func == f {
			return false
		}
	}
	c.regs[c.Dst] = nil
	saved := []*value{c.of(tuple, c.liveAt(c.next)...), c.defers, c.callers, nil}
	if callback {
		saved[3] = c.object()
	}
	c.callers, c.defers = c.of(tuple, saved...), c.of(tuple)
	c.Site = Site{c.Frame.callee(c.PC, c.next, f, callback, c.program.IsOwn(f)), -1}
	c.begin(args)
	return true
}

// leave returns from the current frame.
func (m *machine) leave(results []*value) {
	frame, saved := m.Frame, m.callers
	if frame.Caller.Frame == nil {
		m.escape(results...)
		m.note(Step{
			Kind: Exits, Quiet: !slices.ContainsFunc(results, func(v *value) bool { return !isZero(v) }),
			Fails: slices.ContainsFunc(results, func(v *value) bool { return v.is(failure) }),
		})
		return
	}
	m.Site, m.defers, m.callers = frame.Caller, saved.part(1), saved.part(2)
	m.restore(frame.next, saved.part(0).parts)
	c := call{m, frame.Caller.Instr(), nil, frame.next}
	if !frame.callback {
		c.give(results)
		return
	}
	var err *value
	if last := len(results) - 1; last >= 0 && frame.Func.Results[last].Class == flatir.Error {
		err = results[last]
	}
	switch polls := len(results) > 0 && frame.Func.Results[0].Class == flatir.Bool; {
	case isSet(err), err.is(unsure):
		c.finish(err)
	case c.Callee.Verb == model.Create:
		c.write(saved.part(3))
	case polls && results[0].is(zero):
		m.fork(OnFailure, func() { c.finish(m.failure(anyCause)) })
	default:
		c.finish(m.zero)
	}
}

// give ends the call with all its results.
func (c call) give(results []*value) {
	if len(results) == 1 {
		c.regs[c.Dst] = c.identify(results[0], c.Type, 0)
	} else {
		c.regs[c.Dst] = c.of(tuple, results...)
	}
	c.goTo(c.next, Plainly)
}

// finish ends the call with an error, and its first other results.
func (c call) finish(err *value, others ...*value) {
	results := make([]*value, len(c.Callee.Results))
	copy(results, others)
	if at := c.errorResult(); at >= 0 {
		results[at] = err
	}
	c.give(results)
}

func (c call) errorResult() int {
	if last := len(c.Callee.Results) - 1; last >= 0 && c.Callee.Results[last].Class == flatir.Error {
		return last
	}
	return -1
}

// either ends the call in success, with the other results that succeed gives, and in failure.
func (c call) either(succeed func() []*value) {
	c.fork(Plainly, func() { c.finish(c.zero, succeed()...) })
	c.fork(OnFailure, func() { c.finish(c.failure(anyCause)) })
}

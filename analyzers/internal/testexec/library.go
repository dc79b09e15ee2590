package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A libraryCall is one call of a library function.
type libraryCall struct {
	name   model.Symbol
	effect model.Effect
	args   []value
	at     *Trace
}

func (r libraryCall) arg(i int) value {
	if i < len(r.args) {
		return r.args[i]
	}
	return unknown
}

// library does what the table says of a call.
func (m *interpreter) library(r libraryCall, effects model.Effects) (results []value) {
	known := false
	for r.effect = range effects.All() {
		if own, ok := m.apply(r); ok {
			if known = true; own != nil {
				results = own
			}
		}
	}
	if !known {
		return m.opaque(r)
	}
	return results
}

// apply applies one effect of a call, and reports whether that bears on the order of events.
func (m *interpreter) apply(r libraryCall) (results []value, known bool) {
	switch r.effect {
	case model.RootContext, model.WrapContext, model.CancelContext, model.ExpireContext, model.GroupContext,
		model.SignalContext, model.NotifyContext, model.DoneChannel:
		return m.derive(r), true
	case model.CloseChannel:
		m.close(r.arg(0), r.at)
	case model.NewManager:
		return m.newManager(r), true
	case model.RunManager, model.RunInformer, model.StartInformers:
		m.start(r)
	case model.StartEnvtest:
		return m.startEnv(r), true
	case model.StopEnvtest:
		m.stopEnv(r)
	case model.StopServers:
		m.markUnknown("its servers are stopped directly")
	case model.NewEnvtest, model.RunUntilStop: // see startEnv; the second needs no cancel of the user's
	case model.Exit:
		m.exit(r.at)
	case model.CallNow, model.CallAgain, model.CallOnce, model.CallAsync, model.WrapFunc, model.AwaitGroup, model.LeaveGroup:
		return m.callback(r), true
	case model.RunTests, model.RunSubtest, model.RunTestifySuite, model.MarkParallel, model.TestContext, model.AddCleanup:
		return m.testing(r), true
	case model.GinkgoT, model.DeferCleanup, model.RunSpecs, model.SpecContainer, model.SpecLeaf, model.SpecHook,
		model.TableEntry, model.PendingSpec:
		return m.ginkgo(r), true
	default:
		return nil, false
	}
	return nil, true
}

// opaque is a call that the table does not know.
func (m *interpreter) opaque(r libraryCall) []value {
	m.noteUses(r.args)
	results := slices.Repeat([]value{m.builtOn(r.args...)}, maxResults)
	for i, arg := range r.args {
		if len(arg) == 1 && arg[0].name == model.TestingM {
			m.runTests() // as goleak.VerifyTestMain does
		}
		if !model.OnlyInspects(r.name, i) || arg.has(funcKind) {
			m.escape(arg)
		}
	}
	return results
}

// functions returns the arguments that are functions of the user's, or cancels.
func (r libraryCall) functions() []value {
	var found []value
	for _, arg := range r.args {
		if arg = arg.unboxed(); arg.has(funcKind) || arg.has(cancelKind) {
			found = append(found, arg)
		}
	}
	return found
}

func (m *interpreter) callback(r libraryCall) []value {
	callAll := func() {
		for _, fn := range r.functions() {
			m.call(fn, slices.DeleteFunc(slices.Clone(r.args), func(v value) bool { return !v.has(contextKind) }), r.at)
		}
	}
	m.noteUses(r.args)
	switch r.effect {
	case model.WrapFunc:
		return r.args
	case model.AwaitGroup:
		m.await()
	case model.LeaveGroup:
		m.signal()
	case model.CallAsync:
		m.goroutine(true, callAll)
	case model.CallOnce:
		if m.onceCalled[r.at.Node] {
			m.mayRun(callAll) // it may be another Once
		} else {
			m.onceCalled[r.at.Node] = !m.mode.may
			callAll()
		}
	default:
		if r.effect == model.CallAgain && !slices.ContainsFunc(r.functions(), m.isRelevant) {
			m.await()
		}
		callAll()
	}
	return nil
}

// isRelevant reports whether calling the value can change anything that is executed.
func (m *interpreter) isRelevant(fn value) bool {
	return slices.ContainsFunc(fn, func(t *object) bool {
		return t.kind == cancelKind || t.kind == funcKind && (m.g.Func(t.name) == nil || m.roles[m.g.Func(t.name)] >= acts)
	})
}

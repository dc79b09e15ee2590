package teardown

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A request is one call of a library function.
type request struct {
	name kube.Symbol
	role kube.Role
	args []value
	at   *Trace
}

func (r request) arg(i int) value {
	if i < len(r.args) {
		return r.args[i]
	}
	return unknown
}

// library does what the table says of a call.
func (m *machine) library(r request) []value {
	switch r.role {
	case kube.RootContext, kube.WrapContext, kube.CancelContext, kube.ExpireContext, kube.GroupContext,
		kube.SignalContext, kube.NotifyContext, kube.DoneChannel:
		return m.derive(r)
	case kube.CloseChannel:
		m.close(r.arg(0), r.at)
	case kube.NewManager:
		return m.newManager(r)
	case kube.RunManager, kube.RunInformer, kube.StartInformers:
		m.start(r)
	case kube.StartEnvtest:
		return m.startEnv(r)
	case kube.StopEnvtest:
		m.stopEnv(r)
	case kube.StopServers:
		m.lose()
	case kube.Exit:
		m.exit(r.at)
	case kube.CallNow, kube.CallAgain, kube.CallOnce, kube.CallAsync, kube.WrapFunc, kube.AwaitGroup, kube.LeaveGroup:
		return m.callback(r)
	case kube.RunTests, kube.RunSubtest, kube.RunTestifySuite, kube.MarkParallel, kube.TestContext, kube.AddCleanup:
		return m.testing(r)
	case kube.GinkgoT, kube.DeferCleanup, kube.RunSpecs, kube.SpecContainer, kube.SpecLeaf, kube.SpecHook:
		return m.ginkgo(r)
	default:
		return m.opaque(r)
	}
	return nil
}

// opaque is a call that the table does not know.
func (m *machine) opaque(r request) []value {
	results := slices.Repeat([]value{m.made(r.args...)}, maxResults)
	for i, arg := range r.args {
		if len(arg) == 1 && arg[0].name == kube.TestingM {
			m.runTests() // as goleak.VerifyTestMain does
		}
		if !kube.OnlyInspects(r.name, i) || arg.has(funcThing) {
			m.escape(arg)
		}
	}
	return results
}

// functions returns the arguments that are functions of the user's, or cancels.
func (r request) functions() []value {
	var found []value
	for _, arg := range r.args {
		if arg = arg.unboxed(); arg.has(funcThing) || arg.has(cancelThing) {
			found = append(found, arg)
		}
	}
	return found
}

func (m *machine) callback(r request) []value {
	callAll := func() {
		for _, fn := range r.functions() {
			m.call(fn, slices.DeleteFunc(slices.Clone(r.args), func(v value) bool { return !v.has(contextThing) }), r.at)
		}
	}
	switch r.role {
	case kube.WrapFunc:
		return r.args
	case kube.AwaitGroup:
		m.await()
	case kube.LeaveGroup:
		m.signal()
	case kube.CallAsync:
		m.goroutine(true, callAll)
	case kube.CallOnce:
		if m.onceCalled[r.at.Node] {
			m.perhaps(callAll) // it may be another Once
		} else {
			m.onceCalled[r.at.Node] = !m.mode.maybe
			callAll()
		}
	default:
		if r.role == kube.CallAgain && !slices.ContainsFunc(r.functions(), m.isRelevant) {
			m.await()
		}
		callAll()
	}
	return nil
}

// isRelevant reports whether calling the value can change anything that is rehearsed.
func (m *machine) isRelevant(fn value) bool {
	return slices.ContainsFunc(fn, func(t *thing) bool {
		return t.kind == cancelThing || t.kind == funcThing && (m.g.Func(t.name) == nil || m.relevant[m.g.Func(t.name)])
	})
}

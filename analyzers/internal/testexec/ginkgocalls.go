package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// deferredCleanup calls what DeferCleanup was given, with Ginkgo's own context first if it takes one more:
//
//	DeferCleanup(func(ctx SpecContext, env *envtest.Environment) { … }, env)
func (m *interpreter) deferredCleanup(r libraryCall) {
	var args []value
	var nodes []*mir.Node
	for i, n := range r.at.Node.Args[:min(len(r.args), len(r.at.Node.Args))] {
		if n == nil && len(args) > 0 || n != nil && !model.IsDecorator(n.Name) {
			args, nodes = append(args, r.args[i]), append(nodes, n)
		}
	}
	if len(args) == 0 {
		return
	}
	fn, args, nodes := args[0], args[1:], nodes[1:]
	params := m.params(fn.unboxed())
	injected := len(params) > 0 && isContext(params[0]) && (params[0].Type == model.SpecContext || !slices.ContainsFunc(nodes, isContext))
	if injected {
		params = params[1:]
	}
	// A decorator that is a number or a string is not followed, like any other: it shows only as one argument too many.
	for i := 0; i < len(params) && len(args) > len(params); {
		if nodes[i] == nil && params[i] != nil {
			args, nodes = slices.Delete(args, i, i+1), slices.Delete(nodes, i, i+1)
		} else {
			i++
		}
	}
	if injected {
		m.callWithContext(fn, args, r.at)
	} else {
		m.call(fn, args, r.at)
	}
}

func isContext(n *mir.Node) bool {
	if n != nil && n.Op == mir.Box {
		n = n.Args[0]
	}
	return n != nil && n.Kind == mir.Context
}

// params returns the parameters that a function value of the user's still takes.
func (m *interpreter) params(fn value) []*mir.Node {
	if len(fn) == 0 || fn[0].kind != funcKind || m.g.Func(fn[0].name) == nil {
		return nil
	}
	if fn[0].inner != nil {
		return m.g.Func(fn[0].name).Params[1:]
	}
	return m.g.Func(fn[0].name).Params
}

// callWithContext calls a function with a context that ends when it returns.
func (m *interpreter) callWithContext(fn value, args []value, at *Trace) {
	l := &Lifetime{Made: at, ownEnd: true}
	m.runBody(func() { m.call(fn, append([]value{m.newContext(l)}, args...), at) })
	m.end(l, nil)
}

// node runs the functions of a node.
func (m *interpreter) node(n *node) {
	for _, fn := range n.functions() {
		if params := m.params(fn); len(params) > 0 && isContext(params[0]) {
			m.callWithContext(fn, nil, n.at)
		} else {
			m.runBody(func() { m.call(fn, []value{unknown}, n.at) })
		}
	}
}

package waits

import (
	"go/ast"
	"path"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/calls"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
)

// contextWaits returns the polls, in view of this package, to which it gives a context that no shutdown reaches.
func (s search) contextWaits() []Wait {
	var found []Wait
	var bySyntax map[ast.Node]*calls.Call
	for _, g := range flow.Of(s.pass).Graphs() {
		if g.Unit.IsTestCode() {
			continue
		}
		for _, poll := range g.Calls(kube.CallAgain) {
			waiting := kube.WaitingOf(poll.Name)
			if waiting != kube.PollsUntilDone && waiting != kube.PollsUntilTimeout {
				continue
			}
			if bySyntax == nil {
				bySyntax = s.callsBySyntax()
			}
			c := climb{Graph: g, calls: bySyntax, poll: poll, seen: map[*flow.Node]bool{}}
			c.from(poll.Call, lifetime.Of(poll), nil)
			found = append(found, c.found...)
		}
	}
	return found
}

func (s search) callsBySyntax() map[ast.Node]*calls.Call {
	bySyntax := map[ast.Node]*calls.Call{}
	for _, fn := range s.Funcs {
		for _, call := range s.In(fn) {
			bySyntax[call.Syntax()] = call
		}
	}
	return bySyntax
}

// A climb follows one poll's context up through the callers that pass it in.
type climb struct {
	*flow.Graph
	calls map[ast.Node]*calls.Call
	poll  flow.Target
	seen  map[*flow.Node]bool
	found []Wait
}

// from takes the context at one call. site is the first call on the way that is in this package.
func (c *climb) from(call, ctx *flow.Node, site *calls.Call) {
	if ctx == nil || c.seen[call] {
		return
	}
	c.seen[call] = true
	here := c.calls[c.Syntax(call)]
	if site == nil {
		site = here
	}
	roots, param, ok := lifetime.Detached(c.Graph, ctx)
	switch {
	case !ok:
	case param != nil:
		for _, caller := range c.Callers(param.Func()).Calls {
			c.from(caller.Call, caller.Passes(param), site)
		}
	case here != nil && !c.isBoundedCleanup(roots):
		wait := Wait{Call: site, Waiting: kube.WaitingOf(c.poll.Name), holder: here.Parent()}
		if !c.Here(c.poll.Call) {
			wait.Inside, wait.passed = path.Base(c.poll.Call.Unit().Path)+"."+site.Name(), true
		}
		if len(roots) == 1 && roots[0].Op == flow.Result {
			wait.Root = c.Syntax(roots[0].Args[0])
		}
		c.found = append(c.found, wait)
	}
}

// isBoundedCleanup reports whether the poll is cut loose from its context on purpose, and ends by itself.
func (c *climb) isBoundedCleanup(roots []*flow.Node) bool {
	return slices.ContainsFunc(roots, func(root *flow.Node) bool { return lifetime.Maker(c.Graph, root).Name == "context.WithoutCancel" }) &&
		(kube.WaitingOf(c.poll.Name) == kube.PollsUntilTimeout || lifetime.HasDeadline(c.Graph, lifetime.Of(c.poll)))
}

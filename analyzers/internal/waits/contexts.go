package waits

import (
	"go/ast"
	"path"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// contextWaits returns the polls, in view of this package, to which it gives a context that no shutdown reaches.
func (s search) contextWaits() []Wait {
	var found []Wait
	var bySyntax map[ast.Node]*callgraph.Site
	for _, g := range callgraph.Of(s.pass) {
		if g.Unit.IsTestCode() {
			continue
		}
		for _, poll := range g.Calls(model.CallAgain) {
			waiting := model.Of(poll.Name).Waiting()
			if waiting != model.PollsUntilDone && waiting != model.PollsUntilTimeout {
				continue
			}
			if bySyntax == nil {
				bySyntax = s.callsBySyntax()
			}
			c := climb{Graph: g, calls: bySyntax, poll: poll, seen: map[*mir.Node]bool{}}
			c.from(poll.Call, ctxflow.Of(poll), nil)
			found = append(found, c.found...)
		}
	}
	return found
}

func (s search) callsBySyntax() map[ast.Node]*callgraph.Site {
	bySyntax := map[ast.Node]*callgraph.Site{}
	for _, fn := range s.Funcs {
		for _, call := range s.In(fn) {
			bySyntax[call.Syntax()] = call
		}
	}
	return bySyntax
}

// A climb follows one poll's context up through the callers that pass it in.
type climb struct {
	*callgraph.Graph
	calls map[ast.Node]*callgraph.Site
	poll  mir.Target
	seen  map[*mir.Node]bool
	found []Wait
}

// from takes the context at one call. site is the first call on the way that is in this package.
func (c *climb) from(call, ctx *mir.Node, site *callgraph.Site) {
	if ctx == nil || c.seen[call] {
		return
	}
	c.seen[call] = true
	here := c.calls[c.Syntax(call)]
	if site == nil {
		site = here
	}
	roots, param, ok := ctxflow.Detached(c.Graph, ctx)
	switch {
	case !ok:
	case param != nil:
		for _, caller := range c.Callers(param.Func()).Calls {
			c.from(caller.Call, caller.Passes(param), site)
		}
	case here != nil && !c.isBoundedCleanup(roots):
		wait := Wait{Call: site, Waiting: model.Of(c.poll.Name).Waiting(), holder: here.Parent()}
		if !c.Here(c.poll.Call) {
			wait.Inside, wait.passed = path.Base(c.poll.Call.Unit().Path)+"."+site.Name(), true
		}
		if len(roots) == 1 && roots[0].Op == mir.Result {
			wait.Root = c.Syntax(roots[0].Args[0])
		}
		c.found = append(c.found, wait)
	}
}

// isBoundedCleanup reports whether the poll is cut loose from its context on purpose, and ends by itself.
func (c *climb) isBoundedCleanup(roots []*mir.Node) bool {
	return slices.ContainsFunc(roots, func(root *mir.Node) bool { return ctxflow.Maker(c.Graph, root).Name == "context.WithoutCancel" }) &&
		(model.Of(c.poll.Name).Waiting() == model.PollsUntilTimeout || ctxflow.HasDeadline(c.Graph, ctxflow.Of(c.poll)))
}

package ctxflow

import (
	"go/ast"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// An ending is a node after which a context may be over: one that ends it, or that sees it end.
type ending struct {
	at    *mir.Node
	maker *mir.Node // the call that makes a new context when it runs again, or nil
	// clause is the select's case for the context's end, if at is a select.
	clause *ast.CommClause
	// onError means that only the branch for an error follows the end, as after ctx.Err().
	onError bool
}

// EndAhead returns a node that ends the context or sees it end, and that may have run when at does:
//
//	stop(); at
//	group.Wait(); at
//	<-ctx.Done(); at
//	for ctx.Err() == nil { … }; at
func (a Ancestry) EndAhead(at *mir.Node) *mir.Node {
	leads := map[*mir.Func][]*mir.Node{}
	for lead := range a.g.Outward(at) {
		leads[lead.Func()] = append(leads[lead.Func()], lead)
	}
	seen := map[*mir.Node]bool{}
	for pending := a.endings(); len(pending) > 0; pending = pending[1:] {
		e := pending[0]
		fn := e.at.Func()
		if seen[e.at] {
			continue
		}
		seen[e.at] = true
		if slices.ContainsFunc(leads[fn], func(lead *mir.Node) bool { return a.precedes(e, lead) }) {
			return e.at
		}
		if e.maker != nil && e.maker.Func() == fn && len(leads[fn]) == 0 {
			return e.at // the context has left the function that ends it
		}
		if len(leads[fn]) == 0 || e.maker == nil {
			pending = append(pending, a.inCallers(e)...)
		}
	}
	return nil
}

// inCallers returns the calls that return once an ending has run. One that only checks on the
// context counts if it does so in a loop, and its caller goes on whatever the result.
func (a Ancestry) inCallers(e ending) []ending {
	checks := e.clause != nil || e.onError
	var outer []ending
	for _, caller := range a.g.Callers(e.at.Func()).Calls {
		if call := caller.Call; call.Op != mir.Go && (!checks || e.at.Block.InLoop && !isTested(call)) {
			outer = append(outer, ending{at: call, maker: e.maker})
		}
	}
	return outer
}

// isTested reports whether a call is the last ahead of a branch on an error.
func isTested(call *mir.Node) bool {
	return call.Block.OnError && !slices.ContainsFunc(call.Block.Nodes, func(n *mir.Node) bool { return n.ID > call.ID && n.IsCall() })
}

func (a Ancestry) precedes(e ending, n *mir.Node) bool {
	switch {
	case e.at == n:
		return false
	case e.at.Op == mir.Defer:
		return n.Op == mir.Defer && mir.Reaches(n, e.at)
	case n.Op == mir.Defer:
		return true
	case e.clause != nil && returns(e.clause.Body):
		syntax := a.g.Syntax(n)
		return syntax != nil && source.Contains(e.clause, syntax)
	case e.onError:
		return runsFrom(e.at.Block.Succs[0], -1, n, nil)
	}
	return runsFrom(e.at.Block, e.at.ID, n, e.maker)
}

func returns(body []ast.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	_, ok := body[len(body)-1].(*ast.ReturnStmt)
	return ok
}

// runsFrom reports whether execution can go from behind a block's node on to another, without passing a third.
func runsFrom(block *mir.Block, after int, to, avoid *mir.Node) bool {
	seen := map[*mir.Block]bool{}
	var visit func(b *mir.Block, after int) bool
	visit = func(b *mir.Block, after int) bool {
		for _, n := range b.Nodes {
			if n.ID > after && (n == to || n == avoid) {
				return n == to
			}
		}
		return slices.ContainsFunc(b.Succs, func(next *mir.Block) bool {
			first := !seen[next]
			seen[next] = true
			return first && visit(next, -1)
		})
	}
	return visit(block, after)
}

func (a Ancestry) endings() []ending {
	var found []ending
	for _, stop := range a.Stops() {
		found = append(found, ending{at: stop.Call, maker: stop.Maker})
	}
	toChannel := func(use valueflow.Use) ([]*mir.Node, bool) {
		if a.g.Effects(use.Node).Has(model.DoneChannel, model.WrapContext) {
			return []*mir.Node{use.Node.Result(0)}, true
		}
		return nil, false
	}
	seen := map[*mir.Node]bool{}
	for _, n := range a.Nodes {
		if n.Op != mir.Result && !slices.Contains(a.Roots, n) {
			continue // its uses are among those of what it comes from
		}
		for _, use := range a.g.Uses(n, toChannel) {
			if e, ok := a.sighting(use); ok && !seen[e.at] {
				seen[e.at] = true
				found = append(found, e)
			}
		}
	}
	return found
}

// sighting returns the ending that a use of a context or its channel is, if it waits for the end or asks about it.
func (a Ancestry) sighting(use valueflow.Use) (ending, bool) {
	n := use.Node
	if n.Op != mir.Receive {
		asks := a.g.Effects(n).Has(model.AskContext) && isTested(n)
		return ending{at: n, onError: asks}, n.Op == mir.Call && (asks || a.g.Effects(n).Has(model.RunManager, model.RunElection, model.RunInformer, model.RunLoop))
	}
	if len(n.Args) == 1 && n.Int == 0 {
		return ending{at: n}, true
	}
	choice, ok := a.g.Syntax(n).(*ast.SelectStmt)
	if !ok {
		return ending{}, false
	}
	cases := slices.DeleteFunc(slices.Clone(choice.Body.List), func(s ast.Stmt) bool { return s.(*ast.CommClause).Comm == nil })
	return ending{at: n, clause: cases[slices.Index(n.Args, use.Value)].(*ast.CommClause)}, true
}

// FollowsEnd reports whether a node runs only once its function has seen its context parameter end:
//
//	<-ctx.Done(); at
//	select { case <-ctx.Done(): at; … }
func FollowsEnd(g *callgraph.Graph, at *mir.Node) bool {
	return slices.ContainsFunc(AncestryOf(g, Of(mir.Target{Args: at.Func().Params})).endings(), func(e ending) bool {
		if e.at.Op != mir.Receive || e.at.Func() != at.Func() {
			return false
		}
		if e.clause != nil {
			return source.Contains(e.clause, g.Syntax(at))
		}
		return !runsFrom(at.Func().Blocks[0], -1, at, e.at)
	})
}

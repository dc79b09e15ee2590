package errflow

import (
	"encoding/binary"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A history is what a path has been through.
type history struct {
	fork, taken *ir.BasicBlock  // the branch at which the failure diverged from success, until they meet again
	retried     *callgraph.Site // the failed call, where only its failure leads back to it
	forgets     *ir.Phi         // a variable in which the loop's next round replaces the failure
	failing     bool            // an earlier call had failed already
	logged      bool
	inStatus    bool // the failure is written into an object's status
	marks       Mark // Proceeds and Commits, once passed
}

// A state is a point on a path. Its env holds only what differs from prior and is still read.
type state struct {
	history
	block *ir.BasicBlock
	index int
	env   map[ir.Value]Value
}

type stateKey struct {
	history
	block *ir.BasicBlock
	index int
	env   string
}

// A node is a state that has been executed. All the questions about a package share the nodes, so
// that the code behind a call is walked once and not once a call.
type node struct {
	Outcome
	executed     []ir.Instruction
	preds, succs []*node
}

func (n *node) add(o Outcome) {
	if sum := n.with(o); sum != n.Outcome {
		n.Outcome = sum
		for _, pred := range n.preds {
			pred.add(sum)
		}
	}
}

// The numbers of states in which one question may reach a block.
const (
	exactStates = 16   // beyond these, a state forgets its untainted values
	apartStates = 32   // beyond these, it is joined with those before it
	maxStates   = 1024 // here the search gives up, and says so
)

// A query is the search for one answer.
type query struct {
	*Tracer
	origin *callgraph.Site
	visits map[*ir.BasicBlock]int
	joined map[*ir.BasicBlock]map[ir.Value]Value
}

func (t *Tracer) newQuery(origin *callgraph.Site) query {
	return query{t, origin, map[*ir.BasicBlock]int{}, map[*ir.BasicBlock]map[ir.Value]Value{}}
}

func (t *Tracer) search(start state, call *callgraph.Site, err Value) *node {
	t.assumeGuards(&start)
	if err.tainted && call.Verb == model.None { // a helper's flag or pointer may say as much as its error does
		maps.Copy(start.env, otherResults(call))
	}
	if result := call.Err(); result != nil {
		start.env[result] = err
	}
	return t.newQuery(call).explore(start)
}

// otherResults taints a call's results, but for its error and a reconcile.Result.
func otherResults(call *callgraph.Site) map[ir.Value]Value {
	env := map[ir.Value]Value{}
	for i := range call.Common().Signature().Results().Len() {
		if result := call.Result(i); result != nil && result != call.Err() {
			if _, byValue := result.Type().Underlying().(*types.Struct); !byValue || !model.IsResult(result.Type()) {
				env[result] = unsure
			}
		}
	}
	return env
}

func (t *Tracer) stateAfter(call *callgraph.Site, env map[ir.Value]Value) state {
	block := call.Block()
	return state{
		history: history{failing: !t.IsErrorFree(block)},
		block:   block, index: slices.Index(block.Instrs, ir.Instruction(call.CallInstruction)) + 1, env: env,
	}
}

// assumeGuards adds what the branches that lead to a state have shown.
func (t *Tracer) assumeGuards(s *state) {
	for g := range Guards(s.block) {
		branch, ok := g.Control.(*ir.If)
		if !ok {
			continue
		}
		if uses := branch.Cond.Referrers(); uses != nil && len(*uses) > 1 {
			s.env[branch.Cond] = Value{level: levelOf(g.Taken == 0)}
		}
		if !s.failing {
			continue
		}
		if test := t.KindTest(g); test != nil && test.Args[0].Referrers() != nil {
			s.env[test.Args[0]] = Value{level: nonzero, notFound: model.Of(test.Symbol).OnError() == model.TestsNotFound}
		}
	}
}

func (q query) explore(s state) *node {
	if q.visits[s.block] >= exactStates || len(s.env) > exactStates {
		maps.DeleteFunc(s.env, func(_ ir.Value, v Value) bool { return !v.tainted })
	}
	if q.visits[s.block] >= apartStates {
		s.env = q.join(s)
	}
	key := stateKey{s.history, s.block, s.index, q.encode(s.env)}
	if n := q.nodes[key]; n != nil {
		return n
	}
	if q.visits[s.block]++; q.visits[s.block] > maxStates {
		fn := buildir.Outermost(s.block.Parent())
		limit.Reached(q.pass, fn.Pos(), fmt.Sprintf(
			"the errors of %s were not followed: one reaches a statement in more than %d ways; split the function", fn.Name(), maxStates))
		return &node{Outcome: Outcome{Endings: Escapes}}
	}
	n := &node{}
	q.nodes[key] = n
	p := path{Tracer: q.Tracer, state: s, origin: q.origin}
	n.executed = p.run()
	n.add(p.outcome)
	for _, next := range p.next {
		successor := q.explore(next)
		n.succs, successor.preds = append(n.succs, successor), append(successor.preds, n)
		n.add(successor.Outcome)
	}
	return n
}

// join returns the least upper bound of a state's env and of the earlier ones at its block. A value
// on which they differ becomes unsure, so each can make at most two more states.
func (q query) join(s state) map[ir.Value]Value {
	sum := q.joined[s.block]
	if sum == nil {
		sum = maps.Clone(s.env)
		q.joined[s.block] = sum
	}
	for v := range sum {
		if _, both := s.env[v]; !both {
			sum[v] = unsure
		}
	}
	for v, known := range s.env {
		if sum[v] != known {
			sum[v] = unsure
		}
	}
	return maps.Clone(sum)
}

func (t *Tracer) encode(env map[ir.Value]Value) string {
	entries := make([]uint64, 0, len(env))
	for v, known := range env {
		if t.ids[v] == 0 {
			t.ids[v] = uint32(len(t.ids)) + 1
		}
		entries = append(entries, uint64(t.ids[v])<<6|uint64(known.level)<<4|uint64(levelOf(known.tainted))<<2|uint64(levelOf(known.notFound)))
	}
	slices.Sort(entries)
	var key []byte
	for _, entry := range entries {
		key = binary.AppendUvarint(key, entry)
	}
	return string(key)
}

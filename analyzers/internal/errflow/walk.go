package errflow

import (
	"encoding/binary"
	"go/types"
	"maps"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// endings is a set of things that happen on some path.
type endings uint16

const (
	succeeds        endings = 1 << iota // the function returns as if all were well
	requeues                            // for a reason of its own
	fails                               // for a reason of its own
	signals                             // it returns an error, a requeue or a flag because of the failure
	signalsLate                         // it does so only after a finalizer's removal is stored
	escapes                             // the failure is left where other code may act on it
	releases                            // a finalizer is removed
	retries                             // only the failure leads back to the call
	returnsNotFound                     // an error of which IsNotFound is true
	returnsOther                        // one of which it is false
	returnsUnsure
)

// An outcome sums up all the paths from one state.
type outcome struct {
	endings
	reporter *ir.Function    // the function whose error reports the failure
	removal  ir.Instruction  // one that releases
	poll     *callgraph.Site // a poll that fails in its turn
}

func (e endings) has(some endings) bool { return e&some != 0 }

func (o outcome) with(other outcome) outcome {
	o.endings |= other.endings
	if o.reporter == nil {
		o.reporter = other.reporter
	}
	if o.removal == nil {
		o.removal = other.removal
	}
	if o.poll == nil {
		o.poll = other.poll
	}
	return o
}

// A scene is what a path has been through.
type scene struct {
	fork, taken *ir.BasicBlock  // the branch at which the failure parted from success, until they meet again
	retried     *callgraph.Site // the failed call, where only its failure leads back to it
	forgets     *ir.Phi         // a variable in which the loop's next round replaces the failure
	failing     bool            // an earlier call had failed already
	logged      bool
	noted       bool // the failure is written into an object's status
	removed     bool // a finalizer is removed in memory
	stored      bool // and on the server
}

// A state is a point on a path. Its env holds only what differs from prior and is still read.
type state struct {
	scene
	block *ir.BasicBlock
	index int
	env   map[ir.Value]value
}

type stateKey struct {
	scene
	block *ir.BasicBlock
	index int
	env   string
}

// A node is a state that has been followed. All the questions about a package share the nodes, so
// that the code behind a call is walked once and not once a call.
type node struct {
	outcome
	preds []*node
}

func (n *node) add(o outcome) {
	if sum := n.with(o); sum != n.outcome {
		n.outcome = sum
		for _, pred := range n.preds {
			pred.add(sum)
		}
	}
}

// maxStates bounds the unrelated flags that a state holds, and the ways in which one question may
// reach a block with those kept apart. At twice as many ways the failure is taken as handled.
const maxStates = 16

// follow supposes that a call returns err, and sums up what comes of that.
func (t *tracer) follow(call *callgraph.Site, err value) outcome {
	return t.followFrom(t.stateAfter(call, map[ir.Value]value{}), call, err)
}

func (t *tracer) followFrom(start state, call *callgraph.Site, err value) outcome {
	t.recall(&start)
	if result := call.Err(); result != nil {
		start.env[result] = err
	}
	// A helper's flag or pointer may say as much as its error does.
	for i := range call.Common().Signature().Results().Len() - 1 {
		if result := call.Result(i); result != nil && err.due && call.Verb == model.None && isTelling(result.Type()) {
			start.env[result] = unsure
		}
	}
	return t.explore(start, call, map[*ir.BasicBlock]int{}).outcome
}

func isTelling(result types.Type) bool {
	_, byValue := result.Underlying().(*types.Struct)
	return !byValue || !model.IsResult(result)
}

func (t *tracer) stateAfter(call *callgraph.Site, env map[ir.Value]value) state {
	block := call.Block()
	return state{
		scene: scene{failing: !t.layoutOf(block.Parent()).smooth[block.Index]},
		block: block, index: slices.Index(block.Instrs, ir.Instruction(call.CallInstruction)) + 1, env: env,
	}
}

// recall adds what the branches that lead to a state have shown.
func (t *tracer) recall(s *state) {
	for g := range guards(s.block) {
		branch, ok := g.control.(*ir.If)
		if !ok {
			continue
		}
		if uses := branch.Cond.Referrers(); uses != nil && len(*uses) > 1 {
			s.env[branch.Cond] = value{level: levelOf(g.taken == 0)}
		}
		if !s.failing {
			continue
		}
		if test := t.expectation(g); test != nil && test.Args[0].Referrers() != nil {
			s.env[test.Args[0]] = value{level: set, notFound: model.Of(test.Symbol).OnError() == model.TestsNotFound}
		}
	}
}

func (t *tracer) explore(s state, origin *callgraph.Site, visits map[*ir.BasicBlock]int) *node {
	if visits[s.block] >= maxStates || len(s.env) > maxStates {
		maps.DeleteFunc(s.env, func(_ ir.Value, v value) bool { return !v.due })
	}
	key := stateKey{s.scene, s.block, s.index, t.encode(s.env)}
	n := t.nodes[key]
	if n != nil {
		return n
	}
	if visits[s.block]++; visits[s.block] > 2*maxStates {
		return &node{outcome: outcome{endings: escapes}}
	}
	n = &node{}
	t.nodes[key] = n
	p := path{tracer: t, state: s, origin: origin}
	p.run()
	n.outcome = p.outcome
	for _, next := range p.next {
		successor := t.explore(next, origin, visits)
		successor.preds = append(successor.preds, n)
		n.add(successor.outcome)
	}
	return n
}

func (t *tracer) encode(env map[ir.Value]value) string {
	entries := make([]uint64, 0, len(env))
	for v, known := range env {
		if t.ids[v] == 0 {
			t.ids[v] = uint32(len(t.ids)) + 1
		}
		entries = append(entries, uint64(t.ids[v])<<6|uint64(known.level)<<4|uint64(levelOf(known.due))<<2|uint64(levelOf(known.notFound)))
	}
	slices.Sort(entries)
	var key []byte
	for _, entry := range entries {
		key = binary.AppendUvarint(key, entry)
	}
	return string(key)
}

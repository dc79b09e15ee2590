package errflow

import (
	"cmp"
	"iter"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Endings is a set of things that happen on some path.
type Endings uint16

// The endings.
const (
	Succeeds        Endings = 1 << iota // the function returns as if all were well
	Requeues                            // for a reason of its own
	Fails                               // for a reason of its own
	Signals                             // it returns an error, a requeue or a flag because of the failure
	SignalsLate                         // it does so only after an instruction that Commits
	Escapes                             // the failure is left where other code may act on it
	Retries                             // only the failure leads back to the call
	ReturnsNotFound                     // an error of which IsNotFound is true
	ReturnsOther                        // one of which it is false
	ReturnsUnsure
)

// Has reports whether one of some endings is in the set.
func (e Endings) Has(some Endings) bool { return e&some != 0 }

// An Outcome sums up all the paths from one state.
type Outcome struct {
	Endings
	Flags    Flags           // of the paths that succeed
	Reporter *ir.Function    // the function whose error reports the failure
	Witness  ir.Instruction  // one that Signals or lets the failure escape
	Step     ir.Instruction  // one that Proceeds
	Via      *callgraph.Site // a poll, or a group's Wait, that fails in its turn
}

func (o Outcome) with(other Outcome) Outcome {
	return Outcome{
		o.Endings | other.Endings, o.Flags.with(other.Flags),
		cmp.Or(o.Reporter, other.Reporter), cmp.Or(o.Witness, other.Witness), cmp.Or(o.Step, other.Step), cmp.Or(o.Via, other.Via),
	}
}

// Follow supposes that a call returns err, and sums up what comes of that.
func (t *Tracer) Follow(call *callgraph.Site, err Value) Outcome {
	return t.search(t.stateAfter(call, map[ir.Value]Value{}), call, err).Outcome
}

// FollowAnswer supposes that a call succeeds, and taints its other results and the objects that it
// may fill in. The outcome has Signals if what the call found decides on an error or a requeue.
func (t *Tracer) FollowAnswer(call *callgraph.Site) Outcome {
	env := otherResults(call)
	for _, arg := range call.Args {
		if cell := t.cellOf(buildir.Bare(arg)); cell != nil && model.IsObject(arg.Type()) {
			env[cell] = unsure
		}
	}
	return t.search(t.stateAfter(call, env), call, Success).Outcome
}

// Trace yields, once each, the instructions that may run after a call has returned err.
func (t *Tracer) Trace(call *callgraph.Site, err Value) iter.Seq[ir.Instruction] {
	return func(yield func(ir.Instruction) bool) {
		pending := []*node{t.search(t.stateAfter(call, map[ir.Value]Value{}), call, err)}
		visited, yielded := map[*node]bool{}, map[ir.Instruction]bool{}
		for i := 0; i < len(pending); i++ {
			n := pending[i]
			if visited[n] {
				continue
			}
			visited[n], pending = true, append(pending, n.succs...)
			for _, instruction := range n.executed {
				if !yielded[instruction] && !yield(instruction) {
					return
				}
				yielded[instruction] = true
			}
		}
	}
}

// Reaches reports whether an instruction may run after a call has returned err.
func (t *Tracer) Reaches(call *callgraph.Site, err Value, target ir.Instruction) bool {
	for instruction := range t.Trace(call, err) {
		if instruction == target {
			return true
		}
	}
	return false
}

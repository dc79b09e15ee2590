package errflow

import (
	"maps"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// branch takes each way out of the block that the path leaves open.
func (p *path) branch(control ir.Instruction) {
	next, tainted := p.block.Succs, false
	var tested Value
	switch control := control.(type) {
	case *ir.If:
		tested = p.eval(control.Cond)
		next, tainted = successors(control, tested.level), tested.tainted && !p.testsKind(control.Cond, tested)
	case *ir.ConstantSwitch:
		tested = p.eval(control.Tag)
		next, tainted = successors(control, tested.level), tested.tainted
	}
	// The branch may read the status that holds the failure.
	if len(next) > 1 && p.inStatus && p.marks&Proceeds == 0 && p.mark(control)&Independent == 0 {
		p.escape(control)
	}
	for _, successor := range next {
		s := p.history
		if tainted && !p.diverged() {
			s = p.diverge(successor)
		}
		p.enter(successor, s)
	}
}

// successors returns the ways out of an if or a switch that are open where what it tests has a level.
func successors(control ir.Instruction, tested level) []*ir.BasicBlock {
	next := control.Block().Succs
	choice, isSwitch := control.(*ir.ConstantSwitch)
	switch {
	case tested == unknown, len(buildir.Succs(control.Block())) < len(next):
		return buildir.Succs(control.Block())
	case !isSwitch && tested == nonzero:
		return next[:1]
	case !isSwitch:
		return next[1:]
	}
	i := slices.IndexFunc(choice.Conds, IsZero)
	switch {
	case tested == zero && i < 0:
		i = slices.Index(choice.Conds, nil) // the default
	case tested == nonzero && i >= 0:
		return slices.Delete(slices.Clone(next), i, i+1)
	}
	if i < 0 {
		return next
	}
	return next[i : i+1]
}

// testsKind reports whether a condition asks for another kind of error, as success would fail it too.
func (p *path) testsKind(cond ir.Value, known Value) bool {
	call := p.At(cond)
	return call != nil && known.level == zero && model.Of(call.Symbol).OnError() != model.None
}

// diverge notes that the failure goes to taken, where success might not.
func (p *path) diverge(taken *ir.BasicBlock) history {
	s := p.history
	s.fork, s.taken = p.block, taken
	if p.origin == nil {
		return s
	}
	if home := p.origin.Block(); home.SCC == taken.SCC && !s.skipped().Reaches(home) {
		s.retried = p.origin
		p.outcome.Endings |= Retries
	}
	return s
}

// skipped returns a successor of the fork that the failure did not take.
func (s history) skipped() *ir.BasicBlock {
	if s.fork.Succs[0] == s.taken {
		return s.fork.Succs[1]
	}
	return s.fork.Succs[0]
}

// onlyOnFailure reports whether only the failure leads to a block.
func (s history) onlyOnFailure(block *ir.BasicBlock) bool {
	return s.fork != nil && (isArm(s.taken) && s.taken.Dominates(block) || !s.skipped().Reaches(block))
}

// diverged reports whether the path is in code that only the failure leads to.
func (p *path) diverged() bool { return p.onlyOnFailure(p.block) }

// isArm reports whether a successor is a branch's own code, and not where the branches meet.
func isArm(block *ir.BasicBlock) bool {
	return len(block.Preds) == 1 || block.Comment == "if.then" || block.Comment == "if.else" ||
		strings.HasPrefix(block.Comment, "switch.body")
}

func (p *path) enter(block *ir.BasicBlock, s history) {
	edge := slices.Index(block.Preds, p.block)
	rejoins := s.fork != nil && !s.onlyOnFailure(block)
	next := path{Tracer: p.Tracer, state: state{history: s, block: block, env: maps.Clone(p.env)}}
	for _, instruction := range block.Phis() {
		phi := instruction.(*ir.Phi)
		known := p.eval(phi.Edges[edge])
		known.tainted = known.tainted || rejoins && s.changes(phi, edge)
		if phi == s.forgets {
			known = Success
		}
		if known.tainted || decides(phi.Type()) {
			next.bind(phi, known)
		} else {
			delete(next.env, phi)
		}
	}
	if rejoins {
		next.missAssignments(s.skipped())
		next.fork, next.taken = nil, nil
	}
	maps.DeleteFunc(next.env, func(v ir.Value, _ Value) bool { return !p.isLive(v, block) })
	p.next = append(p.next, next.state)
}

// changes reports whether success would have given the phi another value than the edge does.
func (s history) changes(phi *ir.Phi, edge int) bool {
	preds := phi.Block().Preds
	near := func(pred *ir.BasicBlock) bool {

		return (pred == s.fork || s.fork.Dominates(pred) && !s.onlyOnFailure(pred)) && pred != preds[edge]
	}
	anyNear := slices.ContainsFunc(preds, near)
	for i, pred := range preds {
		if (near(pred) || !anyNear && !s.onlyOnFailure(pred)) && !Same(phi.Edges[i], phi.Edges[edge]) {
			return true
		}
	}
	return false
}

// missAssignments marks the flags and counters that success would have set before the ways meet.
func (p *path) missAssignments(skipped *ir.BasicBlock) {
	if !isArm(skipped) || skipped == p.block {
		return
	}
	for _, store := range p.indexOf(p.block.Parent()).flags {
		if skipped.Dominates(store.Block()) {
			p.env[p.Variable(store.Addr)] = unsure
		}
	}
}

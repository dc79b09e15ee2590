package errflow

import (
	"maps"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// branch takes each way out of the block that the path leaves open.
func (p *path) branch(control ir.Instruction) {
	next, due := p.block.Succs, false
	switch control := control.(type) {
	case *ir.If:
		cond := p.eval(control.Cond)
		due = cond.due && !p.testsKind(control.Cond, cond)
		switch {
		case cond.level == set:
			next = next[:1]
		case cond.level == zero:
			next = next[1:]
		case p.noted && !p.removed && !p.asksForFinalizer(control.Cond):
			p.outcome.endings |= escapes
		}
	case *ir.ConstantSwitch:
		tag := p.eval(control.Tag)
		due = tag.due
		if i := slices.IndexFunc(control.Conds, isZero); i >= 0 && tag.level == zero {
			next, due = next[i:i+1], false
		}
	}
	for _, successor := range next {
		s := p.scene
		if due && !p.parted() {
			s = p.part(successor)
		}
		p.enter(successor, s)
	}
}

// testsKind reports whether a condition asks for another kind of error, as success would fail it too.
func (p *path) testsKind(cond ir.Value, known value) bool {
	call := p.At(cond)
	return call != nil && known.level == zero && model.Of(call.Symbol).OnError() != model.None
}

func (p *path) asksForFinalizer(cond ir.Value) bool {
	call := p.At(cond)
	return call != nil && model.Says(call.Name(), "finalizer")
}

// part notes that the failure goes to taken, where success might not.
func (p *path) part(taken *ir.BasicBlock) scene {
	s := p.scene
	s.fork, s.taken = p.block, taken
	if p.origin == nil {
		return s
	}
	if home := p.origin.Block(); home.SCC == taken.SCC && !s.skipped().Reaches(home) {
		s.retried = p.origin
		p.outcome.endings |= retries
	}
	return s
}

// skipped returns a successor of the fork that the failure did not take.
func (s scene) skipped() *ir.BasicBlock {
	if s.fork.Succs[0] == s.taken {
		return s.fork.Succs[1]
	}
	return s.fork.Succs[0]
}

// apart reports whether only the failure leads to a block.
func (s scene) apart(block *ir.BasicBlock) bool {
	return s.fork != nil && (isArm(s.taken) && s.taken.Dominates(block) || !s.skipped().Reaches(block))
}

func (p *path) parted() bool { return p.apart(p.block) }

// isArm reports whether a successor is a branch's own code, and not where the branches meet.
func isArm(block *ir.BasicBlock) bool {
	return len(block.Preds) == 1 || block.Comment == "if.then" || block.Comment == "if.else" ||
		strings.HasPrefix(block.Comment, "switch.body")
}

func (p *path) enter(block *ir.BasicBlock, s scene) {
	edge := slices.Index(block.Preds, p.block)
	rejoins := s.fork != nil && !s.apart(block)
	next := path{tracer: p.tracer, state: state{scene: s, block: block, env: maps.Clone(p.env)}}
	for _, instruction := range block.Phis() {
		phi := instruction.(*ir.Phi)
		known := p.eval(phi.Edges[edge])
		known.due = known.due || rejoins && s.changes(phi, edge)
		if phi == s.forgets {
			known = success
		}
		if known.due || decides(phi.Type()) {
			next.bind(phi, known)
		} else {
			delete(next.env, phi)
		}
	}
	if rejoins {
		next.missAssignments(s.skipped())
		next.fork, next.taken = nil, nil
	}
	maps.DeleteFunc(next.env, func(v ir.Value, _ value) bool { return !p.isLive(v, block) })
	p.next = append(p.next, next.state)
}

// changes reports whether success would have given the phi another value than the edge does.
func (s scene) changes(phi *ir.Phi, edge int) bool {
	preds := phi.Block().Preds
	near := func(pred *ir.BasicBlock) bool { return s.fork.Dominates(pred) && !s.apart(pred) && pred != preds[edge] }
	anyNear := slices.ContainsFunc(preds, near)
	for i, pred := range preds {
		if (near(pred) || !anyNear && !s.apart(pred)) && !same(phi.Edges[i], phi.Edges[edge]) {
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
	for _, store := range p.layoutOf(p.block.Parent()).flags {
		if skipped.Dominates(store.Block()) {
			p.env[p.Variable(store.Addr)] = unsure
		}
	}
}

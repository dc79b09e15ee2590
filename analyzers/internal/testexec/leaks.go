package testexec

import (
	"cmp"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// findLeaks marks the environments that are up when the process ends, and that no Stop can reach.
func (m *interpreter) findLeaks() {
	for _, up := range m.final.get(upCell) {
		env := up.env
		for _, o := range env.structs {
			if o.escaped {
				m.current = o.escapedAt
				env.escapes = cmp.Or(env.escapes, "the environment leaves view"+m.where())
			}
		}
		if env.Leaks = !env.Reached && env.unknown == "" && env.escapes == "" && !env.Existing; env.Leaks && env.Skipped == nil {
			env.Guarded = m.guardedStop()
		}
	}
}

// guardedStop returns a Stop that a condition keeps from running, or nil.
func (m *interpreter) guardedStop() *mir.Node {
	for _, stop := range m.g.Calls(model.StopEnvtest) {
		if m.isRuledOut(stop.Call) {
			return stop.Call
		}
	}
	return nil
}

// isRuledOut reports whether a node, or a call that leads to it, stands under a condition that was false each time.
func (m *interpreter) isRuledOut(n *mir.Node) bool {
	for n := range m.g.Outward(n) {
		for block := n.Block; ; block = block.Preds[0] {
			if m.pruned[block] {
				return true
			}
			if len(block.Preds) != 1 {
				break
			}
		}
		if m.entered[n.Func()] {
			return m.isBehindUnsetVariable(n)
		}
	}
	return false
}

// isBehindUnsetVariable reports whether a node runs only if a variable is set that nothing sets:
//
//	var cfg *rest.Config
//	cfg, err := env.Start() // another cfg
//	if cfg != nil { n }
func (m *interpreter) isBehindUnsetVariable(n *mir.Node) bool {
	syntax := m.g.Syntax(n)
	if syntax == nil || n.Block.Index == 0 {
		return false
	}
	for cond, holds := range source.Conditions(source.Path(m.pass, syntax)) {
		if tested, isNil := source.NilTest(m.pass, cond); tested != nil {
			cond, holds = tested, holds != isNil
		}
		if holds && source.IsNeverSet(m.pass, source.Denotes(m.pass, cond)) {
			return true
		}
	}
	return false
}

package testexec

import (
	"maps"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// runsSpecsUnseen reports whether code out of view may call RunSpecs: the external tests, a file
// under other build tags, or a library that a test hands its t to.
func (m *interpreter) runsSpecsUnseen() bool {
	if m.g.Mentions(model.RunSpecs) || source.SiblingsOf(m.pass).Mention("testing") {
		return true
	}
	for _, u := range m.g.Units {
		for _, fn := range u.Funcs() {
			if u.Test && (isTest(fn) || isTestMain(fn)) && fn.Param(0) != nil && slices.ContainsFunc(m.g.Uses(fn.Params[0], nil), leavesTesting) {
				return true
			}
		}
	}
	return false
}

func leavesTesting(use valueflow.Use) bool {
	return !use.Node.Name.Under("testing") && !model.OnlyInspects(use.Node.Name, 1)
}

// dropSpecs takes all of Ginkgo's tree for pending.
func (m *interpreter) dropSpecs() {
	root := m.suite.root
	for _, n := range slices.Concat(append(slices.Collect(maps.Values(root.hooks)), root.members)...) {
		m.notePending(n.libraryCall)
	}
	m.suite.root = node{}
}

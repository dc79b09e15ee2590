package finalizer

import (
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// counted returns the kinds of call for which fn is reconciler code.
func (s lossSearch) counted(fn *ir.Function, releases bool) kinds {
	var counted kinds
	reconciles := s.Serves(fn, callgraph.Reconciles)
	library := s.pass.Pkg.Name() != "main" && !s.IsTestCode(fn) && !s.isTooling()
	if library {
		counted = runtimeDelete
	}
	if library && mayBeAStep(buildir.Outermost(fn)) {
		counted |= runtimeWrite
	}
	if reconciles || library && releases {
		counted = sureDelete | anyWrite
		if releases {
			counted |= namedDelete
		}
	}
	return counted
}

// mayBeAStep tells a function that a reconcile is likely to call from a chore, such as one at exit,
// that takes no context and answers nothing.
func mayBeAStep(fn *ir.Function) bool {
	return fn.Signature.Results().Len() > 0 ||
		slices.ContainsFunc(fn.Params, func(param *ir.Parameter) bool { return model.TypeSymbol(param.Type()) == model.Context })
}

// isTooling reports whether the package lies in a folder for tests or scripts, which no controller runs.
func (c *Code) isTooling() bool {
	path := c.pass.Pkg.Path()
	if c.pass.Module != nil {
		path = strings.TrimPrefix(path, c.pass.Module.Path)
	}
	return slices.ContainsFunc(strings.Split(path, "/"), func(folder string) bool {
		return slices.Contains([]string{"test", "tests", "e2e", "hack"}, folder)
	})
}

// swallow notes in the summaries that a function and its callers drop an error, for importers to report.
func (s lossSearch) swallow(fn *ir.Function, d drop) {
	own := s.summaries[fn]
	if d.Kinds == 0 || slices.Contains(own.Drops, d) {
		return
	}
	own.Swallows, own.Drops = own.Swallows|d.Kinds, append(own.Drops, d)
	for _, use := range s.Uses(fn) {
		if !s.isRollback(use) {
			s.swallow(buildir.Outermost(use.Parent()), d)
		}
	}
}

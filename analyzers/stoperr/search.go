package stoperr

import (
	"cmp"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A search follows one error up through the callers that it is returned to.
type search struct {
	*errflow.Tracer
	pass      *analysis.Pass
	g         *callgraph.Graph
	cancelled bool // it is context.Canceled, and not http.ErrServerClosed
	seen      map[*callgraph.Site]bool
}

func (s search) follow(site *callgraph.Site) (exit ast.Node, excuse string) {
	if s.seen[site] {
		return nil, ""
	}
	s.seen[site] = true
	outcome := s.Follow(site, errflow.Failure)
	trace := slices.Collect(s.Trace(site, errflow.Failure))
	for _, instruction := range trace {
		if s.excuses(instruction, outcome.Via != nil) {
			return nil, "an orderly stop is told from a failure at " + source.Where(s.pass.Fset, cmp.Or(instruction.Pos(), site.Pos()))
		}
	}
	for _, instruction := range trace {
		if s.fails(site, instruction) && dependsOnErrorsAlone(site, instruction) {
			return instruction.Source(), ""
		}
	}
	fn := outcome.Reporter
	if fn == nil || outcome.Witness != nil && !dependsOnErrorsAlone(site, outcome.Witness) {
		return nil, "its error is not seen to end the process"
	}
	if fn.Object() != nil && fn.Object().Exported() && !s.cancelled {
		s.pass.ExportObjectFact(fn.Object(), new(passesStop))
	}
	excuse = "its error is returned to code that is not in view"
	for _, use := range s.Uses(fn) {
		if use.Calls(fn) {
			if exit, excuse = s.follow(use); exit != nil {
				break
			}
		}
	}
	return exit, excuse
}

// excuses reports whether an instruction names the error's sentinel or asks a context, itself or in a
// helper. Behind a group either sentinel will do, as another member's error may come first.
func (s search) excuses(instruction ir.Instruction, grouped bool) bool {
	tells := func(does model.Effects, isCall bool) bool {
		return does.Has(model.ServerClosed) && (!s.cancelled || grouped) ||
			does.Has(model.AskContext) && (isCall || s.cancelled || grouped)
	}
	if load, ok := instruction.(*ir.Load); ok {
		global, ok := load.X.(*ir.Global)
		return ok && tells(model.Of(model.SymbolOf(global.Object())), false)
	}
	call, ok := instruction.(ir.CallInstruction)
	if !ok || s.At(call).Node == nil {
		return false
	}
	site := s.At(call)
	if helper := s.g.Target(site.Node).Func; helper != nil && takesError(site) {
		return slices.ContainsFunc(slices.Collect(helper.Nodes()), func(n *mir.Node) bool { return tells(n.Effects, n.IsCall()) })
	}
	return site.Node.Does(model.AskContext) && site.Node.Block.OnError
}

func takesError(call *callgraph.Site) bool {
	return slices.ContainsFunc(call.Args, func(arg ir.Value) bool {
		return slices.ContainsFunc(append(buildir.Elements(arg), arg), func(v ir.Value) bool { return model.IsError(buildir.Bare(v).Type()) })
	})
}

// fails reports whether an instruction ends the process as a failure, because of a call's error.
func (s search) fails(site *callgraph.Site, instruction ir.Instruction) bool {
	if _, panics := instruction.(*ir.Panic); panics {
		call, written := instruction.Source().(*ast.CallExpr) // the builder also puts one behind each call that never returns
		return written && s.pass.TypesInfo.Types[call.Fun].IsBuiltin() && (!s.Reaches(site, errflow.Success, instruction) || instruction.Block() == site.Block())
	}
	call, ok := instruction.(*ir.Call)
	if !ok || !s.Does(s.At(call)).Has(model.Exit, model.Abort, model.BeginsExit, model.PanicsOnError) {
		return false
	}
	exit := s.At(call)
	if len(exit.Args) == 1 {
		if code, constant := exit.Args[0].(*ir.Const); constant && code.Value != nil && code.Value.String() == "0" {
			return false
		}
	}
	given := slices.ContainsFunc(exit.Args, func(arg ir.Value) bool {
		return slices.ContainsFunc(append(buildir.Elements(arg), arg), func(v ir.Value) bool { return s.Source(v) == site.Err() })
	})
	return given || !s.Reaches(site, errflow.Success, instruction) && (!s.Sees(exit) || takesError(exit))
}

// dependsOnErrorsAlone reports whether each branch between a call and an instruction tests an error, and no flag of a shutdown.
func dependsOnErrorsAlone(site *callgraph.Site, instruction ir.Instruction) bool {
	for guard := range errflow.Guards(instruction.Block()) {
		if guard.Control.Parent() == site.Parent() && !buildir.Leads(site.CallInstruction, guard.Control) {
			break
		}
		branch, ok := guard.Control.(*ir.If)
		if !ok {
			return false
		}
		test, ok := branch.Cond.(ir.Instruction)
		if !ok || !slices.ContainsFunc(test.Operands(nil), func(operand *ir.Value) bool { return model.IsError((*operand).Type()) }) {
			return false
		}
	}
	return true
}

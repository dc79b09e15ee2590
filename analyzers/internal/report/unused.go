package report

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// reportUnused is each rule's own job, because a pass cannot see which other rules are on.
func (p *Pass) reportUnused() {
	for _, d := range p.directives.own {
		if !d.nolint && d.silences(p.rule) && !slices.Contains(p.needed, d) && !p.mayServeImporter(d) &&
			(!Options.Nolint || !p.underNolint(d.Comment.Pos())) {
			p.emit(directiveRule, Finding{At: d.Comment, Message: fmt.Sprintf(
				"this directive silences no %s finding and would hide a future one; remove it", p.rule)})
		}
	}
}

// LeaveToImporters notes lines that only an importer can make the origin of a finding, so that a
// directive there is not called unused. A rule that cannot tell has a row in openEnded.
func (p *Pass) LeaveToImporters(origins []source.Origin) {
	for _, origin := range origins {
		if origin.Package == p.Pkg.Path() && p.Pkg.Name() != "main" {
			p.silencedLine(origin.File, origin.Line)
		}
	}
}

// An originShape is the code on which a rule's origins lie.
type originShape struct {
	calls    model.Effects
	blocks   bool   // also a go or defer statement, loop, select, send or receive
	requests bool   // also a call that is given a context
	field    string // also a mention of a field of this name
}

// openEnded holds the rules whose evidence an importer may complete.
var openEnded = map[string]originShape{
	"ctxwait": {blocks: true, calls: model.SetOf(model.Sleeps, model.Times, model.Polls, model.BacksOff, model.RetriesErrors,
		model.BacksOffBy, model.PollsUntilDone, model.PollsUntilTimeout)},
	"deadctx":       {requests: true},
	"envtestleak":   {calls: model.SetOf(model.StartEnvtest)},
	"envteststop":   {calls: model.SetOf(model.StopEnvtest)},
	"exitskips":     {blocks: true, calls: model.SetOf(model.Exit, model.CallAsync)},
	"leaserelease":  {calls: model.SetOf(model.NewManager), field: "LeaderElection"},
	"managerctx":    {calls: model.SetOf(model.RunManager, model.RunElection)},
	"managerwait":   {calls: model.SetOf(model.StopEnvtest)},
	"neverstop":     {blocks: true, calls: model.SetOf(model.RunInformer, model.StartInformers, model.RunLoop, model.RunForever, model.Serves)},
	"queueshutdown": {calls: model.SetOf(model.NewQueue)},
	"resttimeout":   {calls: model.SetOf(model.NewClient, model.NewManager)},
	"sigterm":       {blocks: true, calls: model.SetOf(model.NotifySignals, model.NotifyContext, model.SignalContext, model.RunManager)},
	"stoperr":       {calls: model.SetOf(model.Serves)},
	"watchstop":     {calls: model.SetOf(model.OpensWatch)},
	"watchtimeout":  {field: "Timeout"},
}

// mayServeImporter reports whether a directive covers what could be the origin of an importer's finding.
func (p *Pass) mayServeImporter(d *Directive) bool {
	shape, ok := openEnded[p.rule]
	if !ok || p.Pkg.Name() == "main" || source.InTestFile(p.Fset, d.Comment.Pos()) {
		return false
	}
	for n := range ast.Preorder(source.FileAt(p.Pass, d.Comment.Pos())) {
		if at := p.Fset.Position(n.Pos()); d.reach.covers(at.Filename, at.Line) && p.hasShape(n, shape) {
			return true
		}
	}
	return false
}

func (p *Pass) hasShape(n ast.Node, shape originShape) bool {
	switch n := n.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SelectStmt, *ast.SendStmt, *ast.GoStmt, *ast.DeferStmt:
		return shape.blocks
	case *ast.UnaryExpr:
		return shape.blocks && n.Op == token.ARROW
	case *ast.CallExpr:
		return shape.requests && len(n.Args) > 0 && model.TypeSymbol(p.TypesInfo.TypeOf(n.Args[0])) == model.Context
	case *ast.Ident:
		used := p.TypesInfo.Uses[n]
		return n.Name == shape.field || used != nil && model.OfFunc(used).Meets(shape.calls)
	}
	return false
}

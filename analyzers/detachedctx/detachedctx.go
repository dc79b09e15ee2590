// Package detachedctx reports a request on Background beside the context that reconciler code was given.
package detachedctx

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/restconfig"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

//go:embed doc.md
var doc string

// Analyzer is the detachedctx rule.
var Analyzer = report.Rule("detachedctx", doc, check, callgraph.Analyzer)

const message = "this request is sent on a bare Background or TODO although its function has a context, " +
	"so neither shutdown nor ReconciliationTimeout can end it; pass that context"

func check(pass *report.Pass) {
	g := callgraph.Of(pass.Pass)[0]
	if g.Unit.IsTestCode() || !g.Unit.Effects.Has(model.RootContext) {
		return
	}
	untimed := sync.OnceValue(func() []restconfig.Untimed { return restconfig.New(g).Untimed() })
	for _, request := range g.Calls(model.Get, model.List, model.Create, model.Update, model.Delete, model.DeleteMany, model.Evict, model.CallsRPC) {
		at := g.SyntaxHere(request.Call)
		if at == nil || !isBare(g, request.Arg(mir.Context)) {
			continue
		}
		param := contextParam(request.Call.Func())
		switch roles := g.RolesAt(request.Call, nil); {
		case param == nil:
			pass.Silent(at, "its function has no context")
		case roles&callgraph.Reconciles == 0 && (g.Unit.Main || roles&callgraph.Other == 0):
			pass.Silent(at, "it is not reconciler code")
		case request.Does(model.Get, model.List) && request.Name.Under(model.Client):
			pass.Silent(at, "a controller-runtime client usually reads from its cache")
		case outlives(g, request.Call, param):
			pass.Silent(at, "it may be meant to outlast the context")
		case slices.ContainsFunc(untimed(), func(client restconfig.Untimed) bool { return client.EndlessRequest() == request.Call }):
			pass.Silent(at, "resttimeout reports its client")
		default:
			pass.Add(report.Finding{At: at, Message: message, Fix: passParam(pass.Pass, g, request.Call, param)})
		}
	}
}

// isBare reports whether a context is Background or TODO, made in the function that uses it or in one around that.
func isBare(g *callgraph.Graph, ctx *mir.Node) bool {
	origins := g.LocalOrigins(ctx, nil)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o valueflow.Origin) bool {
		maker := ctxflow.Maker(g, o.Node)
		return !maker.Does(model.RootContext) || maker.Does(model.DetachContext) || !o.Node.Func().Encloses(ctx.Func())
	})
}

// contextParam returns that of a function, or of the nearest around it, or nil.
func contextParam(fn *mir.Func) *mir.Node {
	for ; fn != nil; fn = fn.Parent {
		if param := (mir.Target{Args: fn.Params}).Arg(mir.Context); param != nil {
			return param
		}
	}
	return nil
}

// outlives reports whether a request is made in a goroutine, in a deferred call, or after the context's end.
func outlives(g *callgraph.Graph, request, param *mir.Node) bool {
	for lead := range g.Outward(request) {
		if lead.Op == mir.Defer || ctxflow.Spawns(g, lead) || g.Effects(lead).Has(model.CallLater) {
			return true
		}
		if lead.Func() == param.Func() {
			return slices.Contains(ctxflow.After(g, param.Func(), ctxflow.Same(g, param)), lead)
		}
	}
	return false
}

package neverstop

import (
	"cmp"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// passAtHand passes the first context or stop channel at hand that lasts as long as the work should.
func passAtHand(pass *analysis.Pass, g *callgraph.Graph, site *mir.Node, candidates []*mir.Node) edit.Result {
	var why edit.Reason
	for _, candidate := range candidates {
		result := passOne(pass, g, site, candidate)
		if result.Fix != nil {
			return result
		}
		why = cmp.Or(why, result.Withheld)
	}
	return edit.Withhold(why)
}

func passOne(pass *analysis.Pass, g *callgraph.Graph, site, ctx *mir.Node) edit.Result {
	call, ok := g.Syntax(site).(*ast.CallExpr)
	name, named := edit.NameAt(pass, g, ctx, g.Syntax(site).Pos())
	switch {
	case !ok:
		return edit.Withhold(edit.UnknownShape)
	case ctx.Op == mir.FieldAddr:
		return edit.Withhold("the context is a field, which may not be set yet")
	case !named:
		return edit.Withhold("the context parameter is blank, hidden or reassigned")
	}
	if why := cmp.Or(
		harmless.ContextLasts(pass, g, name.Var, site),
		harmless.KeepsValues(g, g.Target(site).Arg(mir.Context)),
	); why != "" {
		return edit.Withhold(why)
	}
	fix := edit.New(pass, call)
	if site.Does(model.RunForever) {
		until, imported := fix.Imported(call.Pos(), model.Wait, "Until")
		if !imported {
			return edit.Withhold("package wait cannot be named here")
		}
		if _, isChannel := name.Var.Type().Underlying().(*types.Chan); !isChannel {
			name.Text += ".Done()"
		}
		fix.Replace(call.Fun, until)
		fix.Insert(call.Args[len(call.Args)-1].End(), ", "+name.Text)
	} else if arg := edit.ContextArgument(pass, call); arg == nil {
		return edit.Withhold("the endless context is not an argument of this call")
	} else if !cancelfix.Pass(pass, fix, arg, name) {
		return edit.Withhold("the context at hand cannot simply take the argument's place")
	}
	return fix.Done("Pass the context at hand")
}

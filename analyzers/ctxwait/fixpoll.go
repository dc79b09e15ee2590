package ctxwait

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// takeContext picks a variant that the project's apimachinery has and that ends as the old call did.
func (f fixer) takeContext() edit.Result {
	ctx, actsOnError, why := f.interruptOn(f.call, f.timeout())
	if why != "" {
		return edit.Withhold(why)
	}
	callee, direct := typeutil.Callee(f.pass.TypesInfo, f.call).(*types.Func)
	if !direct || len(f.call.Args) != callee.Signature().Params().Len() {
		return edit.Withhold("the poll is not called directly, with its arguments spelt out")
	}
	old, library := callee.Name(), callee.Pkg().Scope()
	name, immediate := old+"WithContext", ""
	if modern := f.modernPoll(old, actsOnError); library.Lookup(modern) != nil {
		name, immediate = modern, strconv.FormatBool(strings.Contains(old, "Immediate"))+", "
	}
	variant, known := library.Lookup(name).(*types.Func)
	if !known {
		return edit.Withhold("this version of apimachinery has no such call that takes a context")
	}
	const title = "Use the variant that takes the context"
	condition := f.call.Args[len(f.call.Args)-1]
	f.Replace(f.call.Fun, f.Qualified(f.call.Pos(), model.Wait, name))
	f.Insert(f.call.Args[0].Pos(), ctx+", ")
	f.Insert(condition.Pos(), immediate)
	if params := variant.Signature().Params(); model.TypeSymbol(params.At(params.Len()-1).Type()).Name() == "ConditionFunc" {
		return f.Done(title)
	}
	if literal, ok := condition.(*ast.FuncLit); ok {
		f.Insert(literal.Type.Params.Closing, f.Qualified(literal.Pos(), "context", "Context"))
	} else if model.TypeSymbol(f.pass.TypesInfo.TypeOf(condition)) == model.Wait+".ConditionFunc" {
		f.Insert(condition.End(), ".WithContext()")
	} else {
		f.Insert(condition.Pos(), f.Qualified(condition.Pos(), model.Wait, "ConditionFunc")+"(")
		f.Insert(condition.End(), ").WithContext()")
	}
	return f.Done(title)
}

// modernPoll returns the poll that is not deprecated, unless it would differ: it takes a timeout of
// zero for none left rather than for no limit, and it does not return ErrWaitTimeout.
func (f fixer) modernPoll(old string, actsOnError bool) string {
	if f.wait.Waiting != model.Polls {
		return ""
	}
	if strings.HasSuffix(old, "Infinite") {
		return "PollUntilContextCancel"
	}
	for id, obj := range f.pass.TypesInfo.Uses {
		if id.Name == "ErrWaitTimeout" && model.SymbolOf(obj).Owner() == model.Wait && !source.InTestFile(f.pass.Fset, id.Pos()) {
			return ""
		}
	}
	if f.timeout() == harmless.Unbounded || actsOnError {
		return ""
	}
	return "PollUntilContextTimeout"
}

// replaceRoot puts the context at hand in the place of Background or TODO, in the poll's own function.
// Where other calls share that context, only the poll gets the new one.
func (f fixer) replaceRoot() edit.Result {
	root, ok := f.g.Syntax(f.wait.Root).(*ast.CallExpr)
	made := f.wait.Root
	switch {
	case !ok || made == nil || !source.Contains(f.path[len(f.path)-2], root):
		return edit.Withhold("the endless context is made in another function")
	case len(root.Args) > 0:
		return edit.Withhold("the context is detached on purpose")
	}
	var replaced ast.Expr = root
	if slices.ContainsFunc(ctxflow.UsesOf(f.g, made.Result(0)), f.isOutsideThePoll) {
		replaced = edit.ContextArgument(f.pass, f.call)
		if _, value := source.Definition(f.pass, source.Denotes(f.pass, replaced)); value != root {
			return edit.Withhold("other calls share the poll's context, and may be meant to outlast a shutdown")
		}
	}
	ctx, _, why := f.interruptOn(replaced, f.timeout())
	if why != "" {
		return edit.Withhold(why)
	}
	if target := source.AssignedTo(f.pass, replaced, 0); f.HasComments(replaced) || target != nil && f.Text(target) == ctx {
		return edit.Withhold("the context parameter is overwritten on purpose")
	}
	f.Replace(replaced, ctx)
	return f.Done("Pass the caller's context")
}

func (f fixer) isOutsideThePoll(use valueflow.Use) bool {
	syntax := f.g.Syntax(use.Node)
	return (syntax == nil || !source.Contains(f.call, syntax)) && !f.g.Effects(use.Node).Has(model.AskContext) &&
		!slices.Contains(slices.Collect(f.g.Outward(use.Node)), f.node)
}

// timeout returns the poll's own limit: the second of its durations.
func (f fixer) timeout() time.Duration {
	durations := slices.DeleteFunc(slices.Clone(f.call.Args), func(arg ast.Expr) bool {
		return model.TypeSymbol(f.pass.TypesInfo.TypeOf(arg)) != model.Duration
	})
	if len(durations) != 2 {
		return harmless.Unbounded
	}
	return f.length(durations[1])
}

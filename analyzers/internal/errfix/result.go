package errfix

import (
	"go/ast"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

const callerCannotReturn edit.Reason = "the function returns no error, and a caller could not return one without harm"

// addResult gives an error result to a function that has no result, and returns that error at each call. It needs
//   - a finalizer that depends on the error, since elsewhere the lack of a result says "best effort";
//   - an unexported function, of which every mention is a call that is a statement of this file;
//   - callers that return an error, and a harmless return in each of them as in the function itself.
func (f fixer) addResult(loss finalizer.Loss) edit.Result {
	fn, fix := loss.Carrier.Parent(), edit.New(f.pass, loss.Carrier.Syntax())
	decl, ok := fn.Source().(*ast.FuncDecl)
	if !ok || loss.Removal == nil && !loss.Write || decl.Type.Results != nil || decl.Name.IsExported() || loss.Foreign || loss.HidesNotFound ||
		model.Of(loss.Carrier.Symbol).Has(model.AwaitGroup) || !f.isOnlyCalledHere(fn, fix) {
		return edit.Withhold(noErrorResult)
	}
	var callers []harmless.Return
	for _, use := range f.code.Uses(fn) {
		passed := finalizer.Loss{Call: use, Carrier: use, Removal: loss.Removal, Write: loss.Write}
		planned := harmless.NewReturn(f.pass, f.code, passed)
		d, _, why := f.choose(passed, planned)
		if why != "" {
			return edit.Withhold(callerCannotReturn)
		}
		f.write(d, fix, passed, planned)
		callers = append(callers, planned)
	}
	planned := harmless.NewReturnTo(loss, callers)
	for _, gathers := range []bool{f.lossesIn(fn) > 1, true} { // the fixes of one function must agree on how it ends
		if r := f.writeResult(edit.New(f.pass, decl), decl, loss, planned, gathers); r != nil && r.objection() == "" {
			f.writeResult(fix, decl, loss, planned, gathers)
			return fix.Done("Give " + decl.Name.Name + " an error result, and return that")
		}
	}
	return edit.Withhold(noErrorResult)
}

func (f fixer) isOnlyCalledHere(fn *ir.Function, fix *edit.Fix) bool {
	mentions := 0
	for id, used := range f.pass.TypesInfo.Uses {
		if used == fn.Object() && !source.InTestFile(f.pass.Fset, id.Pos()) {
			mentions++
		}
	}
	return mentions > 0 && mentions == len(f.code.Uses(fn)) && !slices.ContainsFunc(f.code.Uses(fn), func(use *callgraph.Site) bool {
		if use.Body() != fn || use.Callee != fn.Object() || use.Value() == nil || use.Syntax() == nil || !fix.Covers(use.Syntax()) {
			return true
		}
		_, statement := source.Path(f.pass, use.Syntax())[1].(*ast.ExprStmt)
		return !statement || !returnsError(f.pass, use.Syntax())
	})
}

func (f fixer) lossesIn(fn *ir.Function) (count int) {
	for _, loss := range slices.Concat(f.code.Deletes.Lost, f.code.Writes.Lost) {
		if loss.Carrier.Parent() == fn {
			count++
		}
	}
	return count
}

// writeResult edits the function itself. It returns nil if the code has no shape for that.
func (f fixer) writeResult(fix *edit.Fix, decl *ast.FuncDecl, loss finalizer.Loss, planned harmless.Return, gathers bool) *repair {
	r, result := f.newRepair(fix, loss, planned), "nil"
	last := decl.Body.List[len(decl.Body.List)-1]
	if loop, ok := last.(*ast.ForStmt); ok && loop.Cond == nil || r.retried || gathers && !r.declareList(decl.Body.List, f.code.Package) {
		return nil
	}
	if gathers {
		result, r.At, r.Existing = r.joined(decl.Body.Rbrace, r.errs), decl.Body.Rbrace, true
	}
	if !r.takeFailure(false) {
		return nil
	}
	fix.Insert(decl.Type.End(), " error")
	ast.Inspect(decl.Body, func(n ast.Node) bool {
		switch ret, ok := n.(*ast.ReturnStmt); {
		case !ok || ret == last:
		case fix.Changes(ret): // it returns the error now
			r.Existing = true
		default:
			fix.Insert(ret.End(), " nil")
		}
		_, literal := n.(*ast.FuncLit)
		return !literal
	})
	if _, returns := last.(*ast.ReturnStmt); returns {
		r.At = min(r.At, last.Pos())
		fix.Insert(last.End(), " "+result)
	} else {
		fix.Insert(decl.Body.Rbrace, "return "+result+"\n")
	}
	return r
}

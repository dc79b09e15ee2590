package errfix

import (
	"go/ast"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

const resultIsHidden edit.Reason = "another variable hides the function's error result here"

// deferring returns the defer statement whose literal makes a lost write, if the function around it returns an error.
func (f fixer) deferring(loss finalizer.Loss) *callgraph.Site {
	literal := loss.Carrier.Parent()
	uses := f.code.Uses(literal)
	if !loss.Write || loss.Inside || loss.Carrier.Value() == nil || literal.Parent() == nil || literal.Signature.Results().Len() > 0 || len(uses) != 1 {
		return nil
	}
	if _, deferred := uses[0].CallInstruction.(*ir.Defer); !deferred || uses[0].Syntax() == nil ||
		ast.Unparen(uses[0].Syntax().Fun) != literal.Source() || !returnsError(f.pass, uses[0].Syntax()) {
		return nil
	}
	return uses[0]
}

// repairDeferred repairs a write that is lost in a deferred literal, if the function's error leads to a retry.
func (f fixer) repairDeferred(loss finalizer.Loss, deferral *callgraph.Site) Repair {
	planned := harmless.NewReturn(f.pass, f.code, finalizer.Loss{Call: deferral, Carrier: deferral, Write: true})
	advice, why := "assign it to the function's error result"+unlessGone(loss), harmless.IsRetried(planned)
	if why != "" {
		advice = remedy(loss, planned, edit.Withhold(notAwaited))
	}
	if loss.HidesNotFound {
		why = hidesNotFound
	}
	if why != "" {
		return Repair{loss, advice, edit.Withhold(why)}
	}
	return Repair{loss, advice, f.assignResult(loss, deferral.Syntax())}
}

// assignResult makes a deferred write's error the function's, unless that has one of its own:
//
//	if err := c.Update(ctx, obj); client.IgnoreNotFound(err) != nil { log(err); if reterr == nil { reterr = err } }
//
// It adds no return and changes no other result. It needs a branch that depends on the error alone, and that runs to its end.
func (f fixer) assignResult(loss finalizer.Loss, deferral *ast.CallExpr) edit.Result {
	call := loss.Carrier.Syntax()
	s := newSite(f.pass, edit.New(f.pass, call), call)
	test := s.onlyTest()
	if test == nil {
		return edit.Withhold(edit.UnknownShape)
	}
	branch := source.Path(f.pass, test)[1].(*ast.IfStmt)
	if branch.Else != nil || contains(branch.Body, s.assigns) || contains(branch.Body, source.IsJump) ||
		edit.Lookup(f.pass, branch.Body.Rbrace, s.name) != s.variable || !s.filtered && !s.narrow(test) {
		return edit.Withhold(edit.UnknownShape)
	}
	signature, _ := source.Func(source.Path(f.pass, deferral))
	result, why := s.errorResult(signature, branch.Body)
	if why != "" {
		return edit.Withhold(why)
	}
	s.add(arm{body: branch.Body.List, end: branch.Body.Rbrace}, "if "+result+" == nil {\n"+result+" = "+s.name+"\n}")
	return s.Done("Make it the function's error, unless it is NotFound")
}

// errorResult returns the name by which a block can assign a function's last result, and gives it one if need be.
func (s *site) errorResult(signature *ast.FuncType, block *ast.BlockStmt) (string, edit.Reason) {
	results := signature.Results
	last := results.List[len(results.List)-1]
	if len(last.Names) > 0 && last.Names[len(last.Names)-1].Name != "_" {
		name := last.Names[len(last.Names)-1]
		if edit.Lookup(s.pass, block.Rbrace, name.Name) != s.pass.TypesInfo.Defs[name] {
			return "", resultIsHidden
		}
		return name.Name, ""
	}
	_, body := source.Func(source.Path(s.pass, signature))
	name := s.FreshName(body.Lbrace+1, "reterr", "resultErr")
	if len(last.Names) > 0 {
		s.Replace(last.Names[len(last.Names)-1], name)
		return name, ""
	}
	for _, other := range results.List[:len(results.List)-1] {
		s.Insert(other.Pos(), "_ ")
	}
	if results.Opening.IsValid() {
		s.Insert(last.Pos(), name+" ")
	} else {
		s.Replace(last, "("+name+" "+s.Text(last)+")")
	}
	return name, ""
}

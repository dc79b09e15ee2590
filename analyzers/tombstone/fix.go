package tombstone

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// repair makes a handler take a tombstone. Either edit is harmless, since it does for any other value
// what was done before, if
//   - the handler has no code of its own for a tombstone, which would now be dead or run twice;
//   - the function that unwraps is given the handler's argument as it is.
func repair(pass *analysis.Pass, h deletion.Handler, rejection *deletion.Step) edit.Result {
	at := rejection.Syntax()
	fix := edit.New(pass, at)
	if call, ok := at.(*ast.CallExpr); ok && rejection.Frame.Own && keyFunction(rejection) != "" && testsOnce(rejection.Frame.Func) {
		fix.Replace(call.Fun, fix.Qualified(at.Pos(), model.ToolsCache, keyFunction(rejection), "cache", "toolscache"))
		return fix.Done("Use " + keyFunction(rejection))
	}
	_, tester := source.Func(source.Path(pass, at))
	unwraps := func(s *deletion.Step) bool { return s.Kind == deletion.Unwraps && !takesTombstone(s.Instr()) }
	if tombstoneMentions(pass, tester)+tombstoneMentions(pass, h.Func.Source()) > 0 || slices.ContainsFunc(h.Tombstone.Steps, unwraps) ||
		rejection.Type == deletion.TombstonePointer {
		return mend(pass, fix, at)
	}
	at = outermostUse(pass, rejection)
	signature, body := source.Func(source.Path(pass, at))
	param := argumentOf(pass, signature, at)
	if param == nil || len(body.List) == 0 {
		return edit.Withhold("what fails is not a parameter of the function that tests it")
	}
	first := body.List[0]
	if slices.ContainsFunc(h.Tombstone.Steps, deletion.Is(deletion.Unwraps)) { // the key is still taken from the tombstone
		first = body.List[slices.IndexFunc(body.List, func(stmt ast.Stmt) bool { return source.Contains(stmt, at) })]
	}
	tombstone := fix.FreshName(first.Pos(), "tombstone", "last")
	ok := "ok"
	if param.Name == ok {
		ok = "isTombstone"
	}
	fix.InsertBefore(first, fmt.Sprintf("if %[1]s, %[2]s := %[3]s.(%[4]s); %[2]s {\n%[3]s = %[1]s.Obj\n}",
		tombstone, ok, param.Name, fix.Qualified(first.Pos(), model.ToolsCache, model.Tombstone.Name(), "cache", "toolscache")))
	return fix.Done("Unwrap the tombstone")
}

// outermostUse returns the failing test, or else the call that leads to it in a function which goes on
// to use its argument, and would still hold the tombstone if only the helper unwrapped it.
func outermostUse(pass *analysis.Pass, rejection *deletion.Step) ast.Node {
	use := rejection.Syntax()
	for site := range rejection.Here().Outward() {
		call := site.Syntax()
		signature, body := source.Func(source.Path(pass, call))
		if body == nil {
			continue
		}
		later := &ast.BlockStmt{List: slices.DeleteFunc(slices.Clone(body.List), func(stmt ast.Stmt) bool { return stmt.End() < call.End() })}
		if param := argumentOf(pass, signature, call); param != nil && edit.UsedElsewhere(pass, pass.TypesInfo.Defs[param], later, call) {
			use = call
		}
	}
	return use
}

func takesTombstone(instr *flatir.Instr) bool {
	return instr.Callee != nil && instr.Callee.Role == model.TakesTombstone
}

// canReject reports whether an instruction may fail on a tombstone.
func canReject(instr *flatir.Instr) bool {
	return instr.Types != nil || instr.Callee != nil && instr.Callee.Role == model.NeedsMetadata
}

// testsOnce reports whether no second instruction of a function would fail once the first has been mended.
func testsOnce(f *flatir.Func) bool {
	tests := 0
	for i := range f.Code {
		if canReject(&f.Code[i]) {
			tests++
		}
	}
	return tests == 1
}

func tombstoneMentions(pass *analysis.Pass, body ast.Node) (count int) {
	for n := range ast.Preorder(body) {
		if id, ok := n.(*ast.Ident); ok && model.SymbolOf(pass.TypesInfo.Uses[id]) == model.Tombstone {
			count++
		}
	}
	return count
}

// argumentOf returns the function's one parameter of type any, if the test names it, and else nil.
func argumentOf(pass *analysis.Pass, signature *ast.FuncType, test ast.Node) *ast.Ident {
	var found []*ast.Ident
	for _, field := range signature.Params.List {
		if t, ok := types.Unalias(pass.TypesInfo.TypeOf(field.Type)).(*types.Interface); ok && t.Empty() {
			found = append(found, field.Names...)
		}
	}
	if len(found) != 1 {
		return nil
	}
	for n := range ast.Preorder(test) {
		if id, ok := n.(*ast.Ident); ok && pass.TypesInfo.Uses[id] == pass.TypesInfo.Defs[found[0]] {
			return found[0]
		}
	}
	return nil
}

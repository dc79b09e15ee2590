// Package toyrule is a rule for the tests of the command's parts. It has facts, related places,
// fixes that change imports, and faults on demand, and its fixtures need no Kubernetes.
package toyrule

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// Analyzer reports a call of time.Sleep, with a fix, and one of an imported function that makes
// such a call. What it does to a function depends on its name:
//
//	Panics    the analyzer panics
//	Breaks    the fix does not compile
//	Declares  the fix declares a variable, under a name that is free unless two fixes are combined
//	Returns   the fix brings the finding back, on a line that reads differently each time
//	Global    the fix declares a package variable, which is free unless two files' fixes are combined
//	Withheld  there is no fix, and a reason
//	GivesUp   the analysis is incomplete
var Analyzer = &analysis.Analyzer{
	Name:       "nap",
	Doc:        "report sleeping",
	FactTypes:  []analysis.Fact{new(sleeps)},
	ResultType: reflect.TypeFor[reasons](),
	Run:        run,
}

var verb string

func init() { Analyzer.Flags.StringVar(&verb, "verb", "sleeps", "what the message calls it") }

type sleeps struct{ Directly bool }

func (*sleeps) AFact() {}

type reasons map[token.Pos]string

func (r reasons) NoFix(pos token.Pos) string { return r[pos] }

func run(pass *analysis.Pass) (any, error) {
	withheld := reasons{}
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				check(pass, file, fn, withheld)
			}
		}
	}
	return withheld, nil
}

func check(pass *analysis.Pass, file *ast.File, fn *ast.FuncDecl, withheld reasons) {
	switch fn.Name.Name {
	case "Panics":
		panic("as asked")
	case "GivesUp":
		pass.Report(analysis.Diagnostic{Pos: fn.Pos(), Category: "incomplete", Message: "GivesUp was not analysed"})
	}
	for n := range ast.Preorder(fn) {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			continue
		}
		d := analysis.Diagnostic{Pos: call.Pos(), End: call.End(), Message: fn.Name.Name + " " + verb}
		switch callee := typeutil.StaticCallee(pass.TypesInfo, call); {
		case callee == nil || callee.Pkg() == pass.Pkg:
			continue
		case callee.FullName() == "time.Sleep" && fn.Name.Name == "Withheld":
			withheld[d.Pos] = "the pause is needed"
		case callee.FullName() == "time.Sleep":
			d.Related = []analysis.RelatedInformation{{Pos: fn.Name.Pos(), End: fn.Name.End(), Message: "in this function"}}
			d.SuggestedFixes = []analysis.SuggestedFix{yield(pass, file, fn, call)}
		case pass.ImportObjectFact(callee.Origin(), new(sleeps)):
			d.Message += " in " + callee.Name()
		default:
			continue
		}
		pass.ExportObjectFact(pass.TypesInfo.Defs[fn.Name].(*types.Func), &sleeps{Directly: d.Related != nil})
		pass.Report(d)
	}
}

func yield(pass *analysis.Pass, file *ast.File, fn *ast.FuncDecl, call *ast.CallExpr) analysis.SuggestedFix {
	text, edits := "runtime.Gosched()", []analysis.TextEdit(nil)
	switch fn.Name.Name {
	case "Breaks":
		text = "runtime.Missing()"
	case "Declares":
		name := "v" + strings.Repeat("v", pass.TypesInfo.Scopes[fn.Type].Len())
		text = name + " := runtime.NumCPU()\n_ = " + name
	case "Returns":
		text += "\ntime.Sleep(1 + " + types.ExprString(call.Args[0]) + ")"
	case "Global":
		edits = append(edits, analysis.TextEdit{Pos: fn.End(), NewText: fmt.Appendf(nil, "\n\nvar v%d int", pass.Pkg.Scope().Len())})
	}
	edits = append(edits, analysis.TextEdit{Pos: call.Pos(), End: call.End(), NewText: []byte(text)})
	if !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"runtime"` }) {
		edits = append(edits, analysis.TextEdit{Pos: file.Name.End(), NewText: []byte("\n\nimport \"runtime\"")})
	}
	return analysis.SuggestedFix{Message: "yield instead", TextEdits: edits}
}

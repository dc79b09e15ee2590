package buildir

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A liveness sorts a package's functions by who can run them. Only an unexported function or method
// can be shown to be uncalled, and a literal that stands behind a false constant.
type liveness struct {
	pass      *analysis.Pass
	declared  map[types.Object]*ir.Function
	abstract  map[string]bool // the names of the interfaces' methods, true for those outside tests
	runs      map[*ir.Function]bool
	onlyTests map[*ir.Function]bool
}

// live returns the functions that can run, each ahead of its literals, and marks those that only tests can.
func live(pass *analysis.Pass, declared []*ir.Function) (funcs []*ir.Function, onlyTests map[*ir.Function]bool) {
	l := liveness{pass, map[types.Object]*ir.Function{}, map[string]bool{}, map[*ir.Function]bool{}, map[*ir.Function]bool{}}
	for _, fn := range declared {
		l.declared[fn.Object()] = fn
	}
	for _, obj := range pass.TypesInfo.Defs {
		if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type()) {
			l.abstract[fn.Name()] = l.abstract[fn.Name()] || !source.InTestFile(pass.Fset, fn.Pos())
		}
	}
	for _, tests := range []bool{false, true} {
		for _, fn := range declared {
			if (tests || !source.InTestFile(pass.Fset, fn.Pos())) && l.isRoot(fn, tests) {
				l.mark(fn, tests)
			}
			if tests && fn.Object() == nil {
				l.scan(fn, true) // the initializer has both kinds of files' variables
			}
		}
	}
	var list func(*ir.Function)
	list = func(fn *ir.Function) {
		if l.runs[fn] && len(fn.Blocks) > 0 {
			funcs = append(funcs, fn)
			for _, literal := range fn.AnonFuncs {
				list(literal)
			}
		}
	}
	for _, fn := range declared {
		list(fn)
	}
	return funcs, l.onlyTests
}

func (l liveness) isRoot(fn *ir.Function, ofTests bool) bool {
	obj := fn.Object()
	if obj == nil || obj.Exported() {
		return true
	}
	if fn.Signature.Recv() != nil {
		outsideTests, named := l.abstract[obj.Name()]
		return outsideTests || named && ofTests
	}
	return obj.Name() == "init" || obj.Name() == "main" || strings.HasPrefix(obj.Name(), "_cgoexp_")
}

func (l liveness) mark(fn *ir.Function, byTests bool) {
	if fn != nil && !l.runs[fn] {
		l.runs[fn], l.onlyTests[fn] = true, byTests
		l.scan(fn, byTests)
	}
}

// scan marks the functions that fn names.
func (l liveness) scan(fn *ir.Function, byTests bool) {
	if len(fn.Blocks) == 0 {
		l.scanSyntax(fn, byTests)
	}
	var operands []*ir.Value
	for instruction := range Instructions(fn) {
		operands = instruction.Operands(operands[:0])
		for _, operand := range operands {
			named, ok := (*operand).(*ir.Function)
			if !ok || !byTests && fn.Object() == nil && source.InTestFile(l.pass.Fset, cmp.Or(instruction.Pos(), named.Pos())) {
				continue
			}
			if obj, ok := named.Object().(*types.Func); ok {
				named = l.declared[obj.Origin()]
			}
			l.mark(named, byTests)
		}
	}
}

// scanSyntax is scan for a generated or oversized function, which has no IR.
func (l liveness) scanSyntax(fn *ir.Function, byTests bool) {
	file := source.FileAt(l.pass, fn.Pos())
	if file == nil {
		return
	}
	i, _ := slices.BinarySearchFunc(file.Decls, fn.Pos(), func(decl ast.Decl, pos token.Pos) int { return cmp.Compare(decl.End(), pos) })
	for n := range ast.Preorder(file.Decls[i]) {
		if id, ok := n.(*ast.Ident); ok && !id.IsExported() {
			if obj, ok := l.pass.TypesInfo.Uses[id].(*types.Func); ok {
				l.mark(l.declared[obj.Origin()], byTests)
			}
		}
	}
}

// Notes returns the code that no rule looks at, for a user who asks why.
func (p *Package) Notes() (notes []analysis.RelatedInformation) {
	note := func(at ast.Node, why string) {
		if at != nil {
			notes = append(notes, analysis.RelatedInformation{Pos: at.Pos(), End: at.End(), Message: why})
		}
	}
	for _, fn := range p.declared {
		if _, runs := p.onlyTests[fn]; !runs {
			note(fn.Source(), "nothing calls "+fn.Name())
		} else if len(fn.Blocks) == 0 {
			note(fn.Source(), fn.Name()+" is generated, or has no body in Go")
		}
	}
	for _, fn := range p.Funcs {
		for i, runs := range reachable(fn) {
			for _, instruction := range fn.Blocks[i].Instrs {
				if call, ok := instruction.(ir.CallInstruction); ok && !runs && CallExpr(call) != nil {
					note(CallExpr(call), "a constant keeps this from running")
				}
			}
		}
	}
	return notes
}

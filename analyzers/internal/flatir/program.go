package flatir

import (
	"cmp"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a *Program.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintflatir",
	Doc:        "lower the functions that can matter on a deletion path",
	Requires:   []*analysis.Analyzer{finalizer.Analyzer, mir.Analyzer, limit.Analyzer},
	FactTypes:  []analysis.Fact{new(library)},
	ResultType: reflect.TypeFor[*Program](),
	Run:        func(pass *analysis.Pass) (any, error) { return build(pass), nil },
}

// Of returns the program of the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Program { return pass.ResultOf[Analyzer].(*Program) }

// A Program is a package's code, without its tests, and that of all it imports from the user's
// module. It is for one goroutine at a time.
type Program struct {
	// Funcs lists the package's own functions that can matter.
	Funcs []*ir.Function

	code      *finalizer.Code
	view      *mir.View
	types     map[types.Type]Type
	own       map[model.Symbol]*ir.Function
	namers    map[model.Symbol][]*ir.Function // those that take a function as a value
	traits    map[*ir.Function]Traits
	lowered   map[model.Symbol]*Func
	exported  []*Func    // those of its own that importers can come to run
	libraries []*library // of the direct imports
	fset      *token.FileSet

	importedTypes []types.Type
	fits          map[*types.Interface][]types.Type
}

func build(pass *analysis.Pass) *Program {
	p := &Program{fset: pass.Fset, fits: map[*types.Interface][]types.Type{}}
	views := mir.Of(pass)
	if len(views) == 0 || views[0].Unit.Test {
		return p
	}
	p.view = views[0]
	for _, pkg := range slices.SortedFunc(slices.Values(pass.Pkg.Imports()), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) }) {
		if l := new(library); p.view.Owns(model.Symbol(pkg.Path()+".")) && pass.ImportPackageFact(pkg, l) {
			p.libraries, p.importedTypes = append(p.libraries, l), append(p.importedTypes, declaredTypes(pkg)...)
		}
	}
	if len(p.libraries) == 0 && !source.Imports(pass, func(path string) bool { return strings.Contains(path, "k8s.io/") }) {
		return p
	}
	p.code = finalizer.Of(pass).Code(pass)
	if p.choose(); p.view.Unit.Main || p.view.Unit.Harness {
		return p
	}
	if l := p.export(pass.Pkg); len(l.Entries) > 0 {
		pass.ExportPackageFact(l)
	}
	return p
}

func (p *Program) inTests(declared types.Object) bool {
	return source.InTestFile(p.fset, declared.Pos())
}

// Func returns the function of that name, or nil if it is out of view or cannot matter.
func (p *Program) Func(name model.Symbol) *Func {
	f, known := p.lowered[name]
	if known {
		return f
	}
	if fn := p.own[name]; fn != nil {
		f = p.lower(fn)
	} else if e, _ := p.imported(name); e != nil {
		f = decode(e.Code)
	}
	p.lowered[name] = f
	return f
}

// Lowered returns one of Funcs in its lowered form, and nil for any other function.
func (p *Program) Lowered(fn *ir.Function) *Func { return p.Func(nameOf(fn)) }

// IsOwn reports whether a function belongs to the package under analysis.
func (p *Program) IsOwn(f *Func) bool { return p.own[f.Name] != nil }

// TraitsOf returns those of one of the package's functions.
func (p *Program) TraitsOf(fn *ir.Function) Traits { return p.traits[fn] }

// Exported returns the lines of some instructions in the functions that an importer can come to run.
func (p *Program) Exported(matches func(*Instr) bool) (lines []source.Origin) {
	for _, f := range p.exported {
		for i := range f.Code {
			if matches(&f.Code[i]) {
				lines = append(lines, f.Origin(&f.Code[i]))
			}
		}
	}
	return lines
}

package flow

import (
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/code"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a *Package.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintflow",
	Doc:        "follow contexts, clients and functions through the user's module",
	Requires:   []*analysis.Analyzer{code.Analyzer},
	FactTypes:  []analysis.Fact{new(closure)},
	ResultType: reflect.TypeFor[*Package](),
	Run:        run,
}

// closure holds a package's units behind those of all that it imports from the user's module,
// because go vet and gopls hand a pass the package facts of its direct imports only.
type closure struct{ Units []*Unit }

func (*closure) AFact() {}

func (c *closure) String() string { return fmt.Sprintf("%d units", len(c.Units)) }

// A Package is the flow of values as one package sees it.
type Package struct {
	views  []*view
	syntax map[*Node]ast.Node
}

// Of returns the flow of the pass's package. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) *Package { return pass.ResultOf[Analyzer].(*Package) }

// Graphs returns a graph for each of the package's units, the tests last. A rule reports what each
// graph shows in that graph's own unit. A graph is for one goroutine, so each call makes new ones.
func (p *Package) Graphs() []*Graph {
	return convert(p.views, func(v *view) *Graph { return newGraph(v, p.syntax) })
}

func newGraph(v *view, syntax map[*Node]ast.Node) *Graph {
	return &Graph{view: v, syntax: syntax, targets: map[*Node][]Target{}, callers: map[*Func]*Callers{}, reach: map[*Block][]bool{}}
}

func run(pass *analysis.Pass) (any, error) {
	result := &Package{syntax: map[*Node]ast.Node{}}
	if !source.IsOwn(pass) {
		return result, nil
	}
	var units []*Unit
	for _, test := range []bool{false, true} {
		files := slices.DeleteFunc(slices.Clone(pass.Files), func(f *ast.File) bool { return source.InTestFile(pass.Fset, f.Pos()) != test })
		if len(files) == 0 {
			continue
		}
		imports := importPaths(files)
		unit := &Unit{
			Path: pass.Pkg.Path(), Test: test, Main: pass.Pkg.Name() == "main",
			Harness: slices.ContainsFunc(imports, kube.IsTestLibrary),
		}
		units = append(withImported(pass, units, imports), unit)
		v := newView(units)
		lower(pass, v, result.syntax)
		for _, u := range units {
			unit.Sees |= u.Roles
		}
		result.views = append(result.views, v)
	}
	pass.ExportPackageFact(&closure{units})
	return result, nil
}

func importPaths(files []*ast.File) []string {
	var paths []string
	for _, file := range files {
		for _, spec := range file.Imports {
			paths = append(paths, strings.Trim(spec.Path.Value, "\"`"))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// withImported appends the units that the imports bring and that are not there yet.
func withImported(pass *analysis.Pass, units []*Unit, imports []string) []*Unit {
	type identity struct {
		path string
		test bool
	}
	seen := map[identity]bool{}
	for _, u := range units {
		seen[identity{u.Path, u.Test}] = true
	}
	facts := map[string]closure{}
	for _, pkg := range pass.Pkg.Imports() {
		var fact closure
		pass.ImportPackageFact(pkg, &fact)
		facts[pkg.Path()] = fact
	}
	for _, path := range imports {
		for _, u := range facts[path].Units {
			// Only its external tests see a package's tests.
			if id := (identity{u.Path, u.Test}); !seen[id] && (!u.Test || u.Path+"_test" == pass.Pkg.Path()) {
				seen[id] = true
				units = append(units, u.shared())
			}
		}
	}
	return units
}

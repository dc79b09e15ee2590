package mir

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a view of each of the package's units.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintmir",
	Doc:        "lower the user's packages to a small graph of the values that matter",
	Requires:   []*analysis.Analyzer{buildir.Analyzer},
	FactTypes:  []analysis.Fact{new(closure)},
	ResultType: reflect.TypeFor[[]*View](),
	Run:        run,
}

// closure holds a package's units behind those of all that it imports from the user's module,
// because go vet and gopls hand a pass the package facts of its direct imports only.
type closure struct{ Units []*Unit }

func (*closure) AFact() {}

func (c *closure) String() string { return fmt.Sprintf("%d units", len(c.Units)) }

// Of returns a view of each of the package's units, the tests last. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) []*View { return pass.ResultOf[Analyzer].([]*View) }

func run(pass *analysis.Pass) (any, error) {
	var views []*View
	syntax := map[*Node]ast.Node{}
	if !source.IsOwn(pass) {
		return views, nil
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
			Harness: slices.ContainsFunc(imports, model.IsTestLibrary) || slices.Contains(imports, "testing") && (test || takesTests(pass)),
		}
		unit.Effects = model.OfImports(imports)
		units = append(withImported(pass, units, imports), unit)
		v := newView(units, syntax)
		lower(pass, v)
		unit.Body.imports = slices.DeleteFunc(imports, func(path string) bool { return !v.Owns(model.Symbol(path + ".")) })
		for _, u := range units {
			unit.Sees = unit.Sees.With(u.Effects)
		}
		views = append(views, v)
	}
	pass.ExportPackageFact(&closure{units})
	return views, nil
}

// takesTests tells a harness from a package that only asks package testing whether it is under test.
func takesTests(pass *analysis.Pass) bool {
	for id, obj := range pass.TypesInfo.Uses {
		if _, isType := obj.(*types.TypeName); isType && obj.Pkg() != nil && obj.Pkg().Path() == "testing" && !source.InTestFile(pass.Fset, id.Pos()) {
			return true
		}
	}
	return false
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

package mir

import (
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

// Of returns a view of each of the package's units, the tests last. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass) []*View { return pass.ResultOf[Analyzer].([]*View) }

func run(pass *analysis.Pass) (any, error) {
	var views []*View
	syntax := map[*Node]ast.Node{}
	if !source.IsOwn(pass) {
		return views, nil
	}
	units := newImporter(pass)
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
		v := newView(units.add(unit, imports), syntax)
		lower(pass, v)
		for _, u := range v.Units {
			unit.Sees = unit.Sees.With(u.Effects)
		}
		views = append(views, v)
	}
	pass.ExportPackageFact(units.fact())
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

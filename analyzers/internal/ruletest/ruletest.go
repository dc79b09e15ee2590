// Package ruletest runs a rule over its fixtures in the testdata module, on the real libraries.
package ruletest

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/packages"
)

// Run checks the rule's findings against the `// want` comments of the packages matched, and its
// fixes against their .golden files, which must type-check. module is a folder under testdata that
// holds a go.mod, or "." for testdata itself. Loading is the slow part, so call it once a test.
func Run(t *testing.T, rule *analysis.Analyzer, module string, patterns ...string) {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "..", "testdata", module))
	if err != nil {
		t.Fatal(err)
	}
	download(t, dir)
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // loading keeps nearly all that it allocates
	var roots []*packages.Package
	for _, result := range analysistest.RunWithSuggestedFixes(t, dir, rule, patterns...) {
		roots = append(roots, result.Action.Package)
	}
	loaded := map[string]*types.Package{}
	for pkg := range packages.Postorder(roots) {
		loaded[pkg.ID] = pkg.Types
	}
	for _, pkg := range roots {
		checkGolden(t, pkg, loaded)
	}
}

// download comes first because analysistest loads with the module proxy switched off.
func download(t *testing.T, dir string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("go mod download: %v\n%s", err, out)
	}
}

// SetOption sets one of a rule's options until the test ends.
func SetOption(t *testing.T, rule *analysis.Analyzer, name, value string) {
	t.Helper()
	option := rule.Flags.Lookup(name).Value
	old := option.String()
	if err := option.Set(value); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := option.Set(old); err != nil {
			t.Error(err)
		}
	})
}

type importer func(path string) *types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i(path); pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("no fixture depends on it")
}

func checkGolden(t *testing.T, pkg *packages.Package, loaded map[string]*types.Package) {
	t.Helper()
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range pkg.CompiledGoFiles {
		if _, err := os.Stat(name + ".golden"); !errors.Is(err, fs.ErrNotExist) {
			name += ".golden"
		}
		file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{Importer: importer(func(path string) *types.Package {
		if imported := pkg.Imports[path]; imported != nil {
			return imported.Types
		}
		return loaded[path]
	})}
	if _, err := config.Check(pkg.PkgPath, fset, files, nil); err != nil {
		t.Errorf("the fixed package does not compile: %v", err)
	}
}

package source

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"
)

// ModuleRequires reports whether the go.mod of the pass's package requires one of the modules. No host
// tells, and a package need not import what its module does.
func ModuleRequires(pass *analysis.Pass, modules ...string) bool {
	for dir := pass.Fset.File(pass.Files[0].FileStart).Name(); dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		name := filepath.Join(dir, "go.mod")
		if text, err := os.ReadFile(name); err == nil {
			file, err := modfile.ParseLax(name, text, nil)
			return err == nil && slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return slices.Contains(modules, r.Mod.Path) })
		}
	}
	return false
}

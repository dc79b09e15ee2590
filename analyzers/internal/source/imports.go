package source

import (
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Imports reports whether one of the package's files, tests aside, imports a path that matches.
func Imports(pass *analysis.Pass, matches func(importPath string) bool) bool {
	for _, file := range pass.Files {
		if InTestFile(pass.Fset, file.Pos()) {
			continue
		}
		for _, spec := range file.Imports {
			if matches(strings.Trim(spec.Path.Value, "\"`")) {
				return true
			}
		}
	}
	return false
}

package load

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/packages"
)

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}

// runCgo returns the package's files as the compiler gets them. It costs a run of the C compiler.
func (prog *Program) runCgo(p *Package) []*File {
	listed, err := packages.Load(prog.query(packages.NeedName|packages.NeedFiles|packages.NeedCompiledGoFiles, false), p.Dir)
	if err != nil {
		p.fail(goCommandError(err))
		return nil
	}
	var files []*File
	for _, plain := range listed {
		for _, err := range plain.Errors {
			p.fail(fmt.Errorf("cgo failed; install what it needs, or set CGO_ENABLED=0:\n%s", err.Msg))
		}
		for _, name := range plain.CompiledGoFiles {
			if !slices.Contains(plain.GoFiles, name) {
				files = append(files, &File{Name: name})
			}
		}
		for _, file := range p.Files {
			if slices.Contains(plain.CompiledGoFiles, file.Name) || !slices.Contains(plain.GoFiles, file.Name) {
				files = append(files, file)
			}
		}
	}
	return files
}

package load

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}

// cgoForDeclarations returns cgo's output, or nil if the package is to be checked without. A machine
// may well lack a dependency's C library, and most of the user's code can be checked all the same.
func (prog *Program) cgoForDeclarations(p *Package, files []*ast.File) []*File {
	if !prog.needsCgo(p, files) {
		return nil
	}
	compiled := prog.runCgo(p)
	if !p.Own && len(p.Errors) > 0 {
		p.tolerateErrors()
		return nil
	}
	return compiled
}

// needsCgo reports whether the user's code could meet the package's C types. If not, the package is
// checked with those left unknown, which saves a run of the C compiler.
func (prog *Program) needsCgo(p *Package, files []*ast.File) bool {
	if p.Own || !p.mayRunCgo() {
		return p.Own
	}
	trial, _ := withoutCgo(prog.declarationsConfig(p)).Check(p.Path, prog.Fset, files, nil)
	return slices.ContainsFunc(trial.Scope().Names(), func(name string) bool { return exposesC(trial.Scope().Lookup(name)) })
}

func (p *Package) mayRunCgo() bool { return p.Own || p.Module != nil && p.usedByOwn }

func withoutCgo(config *types.Config) *types.Config {
	config.FakeImportC = true
	config.Error = func(error) {}
	return config
}

func exposesC(object types.Object) bool {
	if !object.Exported() {
		return false
	}
	named, ok := object.Type().(*types.Named)
	if _, declares := object.(*types.TypeName); !ok || !declares {
		return strings.Contains(object.Type().String(), types.Typ[types.Invalid].Name())
	}
	for method := range named.Methods() {
		if exposesC(method) {
			return true
		}
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		return slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return exposesC(field) })
	}
	return strings.Contains(named.Underlying().String(), types.Typ[types.Invalid].Name())
}

// runCgo returns the package's files as the compiler gets them.
func (prog *Program) runCgo(p *Package) []*File {
	pattern := p.Path
	if p.Module == nil {
		pattern = p.Dir
	}
	listed, err := packages.Load(prog.query(packages.NeedName|packages.NeedFiles|packages.NeedCompiledGoFiles, false), pattern)
	if err != nil {
		p.fail(goCommandError(err))
		return nil
	}
	var files []*File
	for _, plain := range listed {
		for _, err := range plain.Errors {
			p.fail(fmt.Errorf("cgo failed in %s; install what it needs, or set CGO_ENABLED=0:\n%s", p.Path, strings.TrimSpace(err.Msg)))
		}
		for _, name := range plain.CompiledGoFiles {
			if !slices.Contains(plain.GoFiles, name) {
				files = append(files, &File{Name: name})
			}
		}
		for _, file := range p.Files {
			if rewritten := slices.Contains(plain.GoFiles, file.Name) && !slices.Contains(plain.CompiledGoFiles, file.Name); !rewritten {
				files = append(files, file)
			}
		}
	}
	return files
}

// cgoSupport has what cgo's output uses of packages that the go command does not list as imports.
var cgoSupport = map[string]string{
	"runtime/cgo": "package cgo; type Incomplete struct{}",
	"syscall":     `package syscall; type Errno uintptr; func (Errno) Error() string { return "" }`,
}

func cgoImport(path string) *types.Package {
	if path == "unsafe" {
		return types.Unsafe
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", cgoSupport[path], 0)
	if err != nil {
		return nil
	}
	pkg, _ := new(types.Config).Check(path, fset, []*ast.File{file}, nil)
	return pkg
}

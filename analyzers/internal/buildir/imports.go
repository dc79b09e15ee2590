package buildir

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"
)

// createImports gives the program the imported functions and variables that the package names. Left
// to itself it would make every method of every Kubernetes type, which costs as much as building the
// package's own code. Methods that are called it makes on demand.
func createImports(program *ir.Program, pass *analysis.Pass) {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	for pkg, objects := range namedImports(pass) {
		// A constant's declaration is the one that attaches no syntax to what it declares, of whatever kind.
		spec := &ast.ValueSpec{}
		for obj := range objects {
			name := ast.NewIdent(obj.Name())
			spec.Names, info.Defs[name] = append(spec.Names, name), obj
		}
		file := &ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{spec}}}}
		program.CreatePackage(pkg, []*ast.File{file}, info, true)
	}
}

func namedImports(pass *analysis.Pass) map[*types.Package]map[types.Object]bool {
	named := map[*types.Package]map[types.Object]bool{}
	for _, obj := range pass.TypesInfo.Uses {
		switch obj.(type) {
		case *types.Func, *types.Var:
			if pkg := obj.Pkg(); pkg != nil && pkg != pass.Pkg && pkg.Scope().Lookup(obj.Name()) == obj {
				if named[pkg] == nil {
					named[pkg] = map[types.Object]bool{}
				}
				named[pkg][obj] = true
			}
		}
	}
	return named
}

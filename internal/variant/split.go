package variant

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// A declaration is one at the top level of a file.
type declaration struct {
	ast.Decl
	file *File
}

// splitPackage moves a function or a type that the rest of its package uses, with all that it needs,
// into a package of its own. What moves is exported, but for fields, and the rest imports it with a dot.
func splitPackage(e *editor) {
	var decls []declaration
	for _, file := range e.Files {
		if file.hasDirective() {
			return
		}
		for _, decl := range file.Tree.Decls {
			if general, ok := decl.(*ast.GenDecl); !e.isImported(file.Pkg) && (!ok || !isImport(general)) {
				decls = append(decls, declaration{decl, file})
			}
		}
	}
	for _, i := range e.Perm(len(decls)) {
		moved := withDependencies(decls[i], decls)
		rest := slices.DeleteFunc(slices.Clone(decls), func(d declaration) bool { return slices.Contains(moved, d) })
		if slices.ContainsFunc(moved, isFunc) && !slices.ContainsFunc(moved, mustStay) &&
			slices.ContainsFunc(rest, func(d declaration) bool { return d.uses(decls[i]) }) &&
			!slices.ContainsFunc(rest, func(d declaration) bool { return d.needsFieldOf(moved) }) {
			e.move(moved)
			return
		}
	}
}

func isImport(decl *ast.GenDecl) bool { return decl.Tok == token.IMPORT }

func (e *editor) isImported(pkg *types.Package) bool {
	return slices.ContainsFunc(e.Files, func(file *File) bool {
		return slices.ContainsFunc(file.Pkg.Imports(), func(imported *types.Package) bool { return imported.Path() == pkg.Path() })
	})
}

func isFunc(d declaration) bool {
	_, ok := d.Decl.(*ast.FuncDecl)
	return ok
}

// mustStay holds for entry points, and for a test's variables: outside a test file they escape.
func mustStay(d declaration) bool {
	if fn, ok := d.Decl.(*ast.FuncDecl); ok {
		return fn.Name.Name == "main" || fn.Name.Name == "init" || d.file.isTest() && testPrefix.MatchString(fn.Name.Name)
	}
	return d.file.isTest() && d.Decl.(*ast.GenDecl).Tok == token.VAR
}

func (d declaration) uses(other declaration) bool {
	for n := range ast.Preorder(d.Decl) {
		if id, ok := n.(*ast.Ident); ok && d.file.Info.Uses[id] != nil && within(d.file.Info.Uses[id].Pos(), other) {
			return true
		}
	}
	return false
}

// needsFieldOf reports whether the move would take an exported field, through which a value escapes.
func (d declaration) needsFieldOf(moved []declaration) bool {
	for n := range ast.Preorder(d.Decl) {
		var fields []*types.Var
		switch n := n.(type) {
		case *ast.Ident:
			if v, ok := d.file.Info.Uses[n].(*types.Var); ok && v.IsField() {
				fields = append(fields, v)
			}
		case *ast.CompositeLit:
			if t, ok := d.file.Info.TypeOf(n).Underlying().(*types.Struct); ok && len(n.Elts) == t.NumFields() {
				fields = slices.Collect(t.Fields())
			}
		}
		for _, field := range fields {
			if !field.Exported() && slices.ContainsFunc(moved, func(other declaration) bool { return within(field.Pos(), other) }) {
				return true
			}
		}
	}
	return false
}

// isMethodOf relies on the receiver, in which only the type's name refers to a declaration.
func (d declaration) isMethodOf(other declaration) bool {
	fn, ok := d.Decl.(*ast.FuncDecl)
	return ok && fn.Recv != nil && declaration{&ast.FuncDecl{Name: fn.Name, Recv: fn.Recv, Type: &ast.FuncType{}}, d.file}.uses(other)
}

func withDependencies(start declaration, all []declaration) []declaration {
	moved := []declaration{start}
	for i := 0; i < len(moved); i++ {
		for _, d := range all {
			if !slices.Contains(moved, d) && (moved[i].uses(d) || d.isMethodOf(moved[i])) {
				moved = append(moved, d)
			}
		}
	}
	return moved
}

func (e *editor) move(moved []declaration) {
	pkg, folder := moved[0].file.Pkg, path.Join(path.Dir(moved[0].file.Name), e.fresh("part"))
	isMoved := func(obj types.Object) bool {
		return obj != nil && slices.ContainsFunc(moved, func(d declaration) bool { return within(obj.Pos(), d) })
	}
	for _, file := range e.Files {
		if file.Pkg != pkg {
			continue
		}
		e.export(file, isMoved)
		var staying, leaving []ast.Decl
		var part Text
		for _, decl := range file.Tree.Decls {
			if slices.Contains(moved, declaration{decl, file}) {
				leaving, part = append(leaving, decl), slices.Concat(part, e.text(file, decl.Pos(), decl.End()), code("\n\n"))
				e.edits[file] = slices.Insert(e.edits[file], 0, edit{decl.Pos(), decl.End(), nil})
			} else if general, ok := decl.(*ast.GenDecl); ok && isImport(general) {
				e.splice(file, decl.Pos(), decl.End(), nil)
			} else {
				staying = append(staying, decl)
			}
		}
		imports := importsFor(file, staying)
		if slices.ContainsFunc(usedBy(file, staying), func(obj types.Object) bool { return obj.Parent() == pkg.Scope() && isMoved(obj) }) {
			imports = append(imports, code("import . %q\n", path.Join(e.Path, folder))...)
		}
		e.insert(file, file.Tree.Name.End(), append(code("\n\n"), imports...))
		if len(leaving) > 0 {
			name := path.Join(folder, strings.Replace(path.Base(file.Name), "_test.go", "_part.go", 1))
			e.out[name] = slices.Concat(code("package %s\n\n", path.Base(folder)), importsFor(file, leaving), part)
		}
	}
}

// export capitalises the moved names that another package could need. A method goes by its name
// wherever it is declared, so that interfaces stay satisfied.
func (e *editor) export(file *File, isMoved func(types.Object) bool) {
	for n := range ast.Preorder(file.Tree) {
		id, _ := n.(*ast.Ident)
		obj := file.Info.Uses[id]
		if obj == nil {
			obj = file.Info.Defs[id]
		}
		if obj == nil || obj.Pkg() != file.Pkg || obj.Exported() || obj.Name() == "_" {
			continue
		}
		v, isVar := obj.(*types.Var)
		fn, isFunc := obj.(*types.Func)
		isMethod := isFunc && fn.Signature().Recv() != nil
		if isVar && v.Embedded() {
			obj = file.Pkg.Scope().Lookup(v.Name())
		}
		if isMethod || isMoved(obj) && obj.Parent() == file.Pkg.Scope() {
			e.replace(file, id, "X_"+id.Name)
		}
	}
}

func usedBy(file *File, decls []ast.Decl) (objects []types.Object) {
	for _, decl := range decls {
		qualified := map[*ast.Ident]bool{}
		for n := range ast.Preorder(decl) {
			if selector, ok := n.(*ast.SelectorExpr); ok {
				qualified[selector.Sel] = true
			} else if id, ok := n.(*ast.Ident); ok && !qualified[id] && file.Info.Uses[id] != nil {
				objects = append(objects, file.Info.Uses[id])
			}
		}
	}
	return objects
}

// importsFor returns those of the file's imports that the declarations need.
func importsFor(file *File, decls []ast.Decl) (imports Text) {
	used := usedBy(file, decls)
	for _, spec := range file.Tree.Imports {
		name := file.Info.PkgNameOf(spec)
		if name.Name() == "_" || slices.ContainsFunc(used, func(obj types.Object) bool {
			return obj == name || name.Name() == "." && obj.Parent() == name.Imported().Scope()
		}) {
			imports = append(imports, code("import %s\n", file.source(spec))...)
		}
	}
	return imports
}

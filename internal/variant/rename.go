package variant

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// meaningful matches the names that the language, the errors package or deleteerr's page gives a meaning.
	meaningful = regexp.MustCompile(`^(_|main|init|TestMain|Error|Unwrap|Is|As|Reconcile.*)$|` +
		`(?i:delet|remov|clean|destroy|finali[sz]|tear_?down|deprovision|releas|revok|deregist|uninstall)`)
	testPrefix = regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)([^a-z]|$)`)

	meaningfulFolders = []string{"test", "tests", "e2e", "hack", "internal"}
	// stems would mislead an analysis that reads names.
	stems = []string{"x", "log", "logger", "wait", "cancel", "ctx", "stop", "err", "start", "manager", "mock", "retry"}
)

// rename gives a new name to all that the fixture declares, to its imports and to its folders. One old
// name has one new name, so shadowing and the satisfaction of its own interfaces stay as they are.
func rename(e *editor) {
	kept, names := e.libraryMethods(), map[string]string{}
	renamed := func(name string) string {
		if kept[name] || meaningful.MatchString(name) || strings.Contains(e.Kept, name) {
			return name
		}
		if names[name] == "" {
			stem := stems[e.IntN(len(stems))]
			if token.IsExported(name) {
				stem = strings.ToUpper(stem[:1]) + stem[1:]
			}
			if match := testPrefix.FindStringSubmatch(name); match != nil {
				stem = match[1] + stem
			}
			names[name] = e.fresh(stem)
		}
		return names[name]
	}
	top := e.fresh(stems[e.IntN(len(stems))])
	if e.Kept != "" {
		top = ""
	}
	folder := func(old string) string {
		elements := strings.Split(path.Join(".", old), "/")
		for i, element := range elements {
			if element != "." && !slices.Contains(meaningfulFolders, element) {
				elements[i] = renamed(element)
			}
		}
		return path.Join(top, path.Join(elements...))
	}
	for _, file := range e.Files {
		e.names[file] = path.Join(folder(path.Dir(file.Name)), path.Base(file.Name))
		name, external := strings.CutSuffix(file.Tree.Name.Name, "_test")
		e.replace(file, file.Tree.Name, renamed(name)+map[bool]string{true: "_test"}[external])
		for _, spec := range file.Tree.Imports {
			imported := file.Info.PkgNameOf(spec)
			name, importPath := imported.Name(), imported.Imported().Path()
			if name != "." {
				name = renamed(name)
			}
			if e.owns(imported.Imported()) {
				importPath = path.Join(e.Path, folder(strings.TrimPrefix(importPath, e.Path)))
			}
			e.replace(file, spec, name+" "+strconv.Quote(importPath))
		}
		for n := range ast.Preorder(file.Tree) {
			if id, ok := n.(*ast.Ident); ok && id != file.Tree.Name && e.declares(file, id) {
				e.replace(file, id, renamed(id.Name))
			}
		}
	}
}

// declares reports whether the fixture has chosen the name. An embedded field has its type's.
func (e *editor) declares(file *File, id *ast.Ident) bool {
	obj := file.Info.ObjectOf(id)
	if field, ok := obj.(*types.Var); ok && field.Embedded() {
		t := field.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(interface{ Obj() *types.TypeName }); ok {
			obj = named.Obj()
		}
	}
	return obj == nil || e.owns(obj.Pkg()) // the variable of a type switch has no object
}

// libraryMethods returns the names of the methods by which one of the fixture's types may satisfy a
// library's interface, or a library's type one of the fixture's interfaces.
func (e *editor) libraryMethods() map[string]bool {
	var own, foreign []types.Type
	seen := map[*types.Package]bool{}
	var visit func(*types.Package)
	visit = func(pkg *types.Package) {
		if seen[pkg] {
			return
		}
		seen[pkg] = true
		for _, name := range pkg.Scope().Names() {
			if named, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && named.Exported() && !e.owns(pkg) {
				foreign = append(foreign, named.Type())
			}
		}
		for _, imported := range pkg.Imports() {
			visit(imported)
		}
	}
	for _, file := range e.Files {
		visit(file.Pkg)
		for n := range ast.Preorder(file.Tree) {
			switch n := n.(type) {
			case *ast.TypeSpec:
				own = append(own, file.Info.Defs[n.Name].Type())
			case *ast.InterfaceType:
				own = append(own, file.Info.TypeOf(n))
			}
		}
	}
	kept := map[string]bool{}
	for _, ours := range own {
		for _, theirs := range foreign {
			for _, name := range slices.Concat(satisfied(ours, theirs), satisfied(theirs, ours)) {
				kept[name] = true
			}
		}
	}
	return kept
}

// satisfied returns the names of an interface's methods, if a type has them all. It compares the numbers
// of parameters and results, not their types, which may be type parameters.
func satisfied(t, interfaceType types.Type) (names []string) {
	wanted, ok := interfaceType.Underlying().(*types.Interface)
	if !ok {
		return nil
	}
	for method := range wanted.Methods() {
		obj, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
		has, ok := obj.(*types.Func)
		if !ok || has.Signature().Params().Len() != method.Signature().Params().Len() ||
			has.Signature().Results().Len() != method.Signature().Results().Len() {
			return nil
		}
		names = append(names, method.Name())
	}
	return names
}

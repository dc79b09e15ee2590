package load

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// A demand is what the importers of a package use of it.
type demand struct {
	exported bool // all that it exports
	names    map[string]bool
}

func (d *demand) isEmpty() bool { return !d.exported && len(d.names) == 0 }

func (d *demand) add(name string) {
	if d.names == nil {
		d.names = map[string]bool{}
	}
	d.names[name] = true
}

// A declaration is the least that can be left out: a function, a spec, or a group of constants.
type declaration struct {
	syntax ast.Node
	scope  *fileScope
}

// A fileScope holds the packages that a file imports.
type fileScope struct {
	named  map[string]*Package
	dotted []*Package
}

// A shaker finds the declarations of one package that a demand leads to. It goes by names alone,
// so it may keep too much, and never too little.
type shaker struct {
	byName  map[string][]declaration // with a type's name come its methods
	kept    map[ast.Node]bool
	pending []declaration
	uses    map[*Package]*demand
}

// shake removes from the files what is not demanded, and returns what the rest uses of other packages.
// Most of Kubernetes' libraries is never reached from the few names that a controller uses.
func shake(p *Package, files []*ast.File) map[*Package]*demand {
	s := &shaker{byName: map[string][]declaration{}, kept: map[ast.Node]bool{}, uses: map[*Package]*demand{}}
	var aliases []string
	for _, file := range files {
		aliases = append(aliases, s.index(file, p.scopeOf(file))...)
	}
	for _, alias := range aliases {
		if len(s.byName[alias]) > 1 { // it gives methods to another type
			s.keep(alias)
		}
	}
	for name := range s.byName {
		if p.demand.names[name] || p.demand.exported && token.IsExported(name) {
			s.keep(name)
		}
	}
	for len(s.pending) > 0 {
		next := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		s.follow(next.syntax, next.scope)
	}
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, s.drops)
	}
	return s.uses
}

func (p *Package) scopeOf(file *ast.File) *fileScope {
	scope := &fileScope{named: map[string]*Package{}}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		switch imported := p.imports[path]; {
		case imported == nil:
		case spec.Name == nil:
			scope.named[imported.Types.Name()] = imported
		case spec.Name.Name == ".":
			scope.dotted = append(scope.dotted, imported)
		default:
			scope.named[spec.Name.Name] = imported
		}
	}
	return scope
}

// index returns the names of the file's type aliases.
func (s *shaker) index(file *ast.File, scope *fileScope) (aliases []string) {
	add := func(name *ast.Ident, syntax ast.Node) {
		s.byName[name.Name] = append(s.byName[name.Name], declaration{syntax, scope})
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(owner(decl), decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec.Name, spec)
					if spec.Assign.IsValid() {
						aliases = append(aliases, spec.Name.Name)
					}
				case *ast.ValueSpec:
					var unit ast.Node = spec
					if decl.Tok == token.CONST { // iota counts the specs
						unit = decl
					} else if spec.Type != nil {
						spec.Values = nil
					}
					for _, name := range spec.Names {
						add(name, unit)
					}
				}
			}
		}
	}
	return aliases
}

// owner returns the name of a method's type, or of a function.
func owner(fn *ast.FuncDecl) *ast.Ident {
	if fn.Recv != nil && len(fn.Recv.List) > 0 {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name
			}
		}
	}
	return fn.Name
}

func (s *shaker) keep(name string) (declared bool) {
	declarations, declared := s.byName[name]
	for _, d := range declarations {
		if !s.kept[d.syntax] {
			s.kept[d.syntax], s.pending = true, append(s.pending, d)
		}
	}
	if len(declarations) > 0 {
		s.byName[name] = nil
	}
	return declared
}

func (s *shaker) follow(syntax ast.Node, scope *fileScope) {
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv != nil {
				ast.Inspect(node.Recv, visit)
			}
			ast.Inspect(node.Type, visit)
		case *ast.Field:
			ast.Inspect(node.Type, visit)
		case *ast.SelectorExpr:
			if qualifier, ok := node.X.(*ast.Ident); ok && scope.named[qualifier.Name] != nil {
				s.use(scope.named[qualifier.Name], node.Sel.Name)
			}
			ast.Inspect(node.X, visit)
		case *ast.Ident:
			if !s.keep(node.Name) && node.IsExported() {
				for _, imported := range scope.dotted {
					s.use(imported, node.Name)
				}
			}
		default:
			return true
		}
		return false
	}
	ast.Inspect(syntax, visit)
}

func (s *shaker) use(imported *Package, name string) {
	if s.uses[imported] == nil {
		s.uses[imported] = &demand{}
	}
	s.uses[imported].add(name)
}

// drops reports whether nothing of a declaration is kept, and takes the other specs out of one that is.
func (s *shaker) drops(decl ast.Decl) bool {
	group, ok := decl.(*ast.GenDecl)
	switch {
	case !ok || group.Tok == token.CONST:
		return !s.kept[decl]
	case group.Tok != token.IMPORT:
		group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !s.kept[spec] })
	}
	return len(group.Specs) == 0
}

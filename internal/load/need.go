package load

import (
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
)

// Need notes that the package's types may be wanted, and so those of its imports unless its own
// are cached. It calls found for each package that this adds.
func (prog *Program) Need(p *Package, found func(*Package)) {
	if p.needed {
		return
	}
	p.needed = true
	found(p)
	if p.cacheable() {
		if export, ok := prog.Cache.Get(p.Key); ok {
			p.export = export
			return
		}
	}
	for _, dep := range p.Deps {
		prog.Need(dep, found)
	}
}

// cacheable reports whether the package's types are worth keeping. Those of a package that the
// user does not import travel inside those of the packages that they do.
func (p *Package) cacheable() bool {
	return !p.Own && !p.usesOwn && p.usedByOwn && p.Types != types.Unsafe
}

// Select parses, of the needed packages, the declarations that those to be checked whole lead to.
// It comes after Need, and before Check and Declare.
func (prog *Program) Select(whole func(*Package) bool) {
	prog.walkImportersFirst(func(p *Package) {
		switch {
		case !p.needed || p.Types == types.Unsafe:
		case whole(p):
			prog.pass(p.allImports())
		case p.demand.isEmpty():
			p.export = nil
		case p.export == nil:
			prog.pass(prog.selectDeclarations(p))
		}
	})
}

// selectDeclarations returns what the declarations that it keeps use of other packages.
func (prog *Program) selectDeclarations(p *Package) map[*Package]*demand {
	// What is cached must serve any later run.
	p.demand.exported = p.demand.exported || p.cacheable()
	p.declarations = prog.parseDeclarations(p.Files, func(err error) { p.syntaxErrors = append(p.syntaxErrors, errorOf(err)) })
	if p.mayRunCgo() && slices.ContainsFunc(p.declarations, importsC) {
		return p.allImports()
	}
	return shake(p, p.declarations)
}

func (prog *Program) parseDeclarations(files []*File, fail func(error)) []*ast.File {
	return prog.parse(files, parser.SkipObjectResolution, fail, func(file File) []byte { return declarations(file.Content) })
}

func (p *Package) allImports() map[*Package]*demand {
	uses := map[*Package]*demand{}
	for _, dep := range p.Deps {
		uses[dep] = &demand{exported: true}
	}
	return uses
}

func (prog *Program) pass(uses map[*Package]*demand) {
	prog.demandLock.Lock()
	defer prog.demandLock.Unlock()
	for imported, used := range uses {
		imported.demand.exported = imported.demand.exported || used.exported
		for name := range used.names {
			imported.demand.add(name)
		}
	}
}

package load

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"

	"golang.org/x/tools/go/gcexportdata"
)

// Syntax is a package checked with its function bodies.
type Syntax struct {
	Files []*ast.File
	Info  *types.Info
	Text  map[string]Text // what was parsed, by file name
}

// Declare fills in the package's Types, or Errors, with the declarations that Select chose.
func (prog *Program) Declare(p *Package) {
	p.inheritFaults()
	switch {
	case p.Types == types.Unsafe:
	case p.export != nil:
		prog.importCached(p)
	case p.demand.isEmpty():
		p.Types.MarkComplete()
	default:
		prog.typesLock.RLock()
		defer prog.typesLock.RUnlock()
		prog.checkDeclarations(p)
		var export bytes.Buffer
		if prog.Cache != nil && p.cacheable() && p.Exact() && len(p.Errors) == 0 && gcexportdata.Write(&export, prog.Fset, p.Types) == nil {
			prog.Cache.Put(p.Key, export.Bytes())
		}
	}
}

func (prog *Program) importCached(p *Package) {
	view := map[string]*types.Package{p.Path: p.Types}
	for _, dep := range p.Closure(func(*Package) bool { return true }) {
		view[dep.Path] = dep.Types
	}
	prog.typesLock.Lock()
	defer prog.typesLock.Unlock()
	if _, err := gcexportdata.Read(bytes.NewReader(p.export), prog.Fset, view, p.Path); err != nil {
		p.fail(fmt.Errorf("%w; delete shutdownlint's cache", err))
	}
	p.export = nil
}

func (prog *Program) checkDeclarations(p *Package) {
	files, config := p.declarations, prog.declarationsConfig(p)
	p.declarations, p.Errors = nil, append(p.Errors, p.syntaxErrors...)
	if !p.Own {
		p.tolerateErrors()
		defer p.tolerateErrors()
	}
	if len(p.Errors) == 0 && slices.ContainsFunc(files, importsC) {
		if compiled := prog.cgoForDeclarations(p, files); compiled != nil {
			files = prog.parseDeclarations(compiled, p.fail)
		} else {
			config = withoutCgo(config)
		}
	}
	if len(p.Errors) == 0 {
		_ = types.NewChecker(config, prog.Fset, p.Types, nil).Files(files)
	}
}

func (prog *Program) declarationsConfig(p *Package) *types.Config {
	config := prog.typesConfig(p)
	config.IgnoreFuncBodies = true
	return config
}

// Check type-checks one of the user's packages whole. If it has no Errors then, use gets its syntax.
// If either step fails while a dependency has a fault, that is given as the cause.
func (prog *Program) Check(p *Package, use func(Syntax) (ok bool)) {
	p.inheritFaults()
	syntax := Syntax{Info: newInfo()}
	syntax.Files, syntax.Text = prog.parseWhole(p, p.Files)
	if len(p.Errors) == 0 && slices.ContainsFunc(syntax.Files, importsC) {
		syntax.Files, syntax.Text = prog.parseWhole(p, prog.runCgo(p))
	}
	if len(p.Errors) > 0 {
		return
	}
	prog.typesLock.RLock()
	defer prog.typesLock.RUnlock()
	err := types.NewChecker(prog.typesConfig(p), prog.Fset, p.Types, syntax.Info).Files(syntax.Files)
	if err != nil || !p.Exact() && meetsUnknownType(syntax) || !use(syntax) {
		p.Errors = slices.Concat(p.faults, p.Errors)
	}
}

// Reading runs a function that looks at the Types of packages outside Check.
func (prog *Program) Reading(read func()) {
	prog.typesLock.RLock()
	defer prog.typesLock.RUnlock()
	read()
}

func (prog *Program) parseWhole(p *Package, files []*File) ([]*ast.File, map[string]Text) {
	text := map[string]Text{}
	return prog.parse(files, parser.ParseComments|parser.SkipObjectResolution, p.fail, func(file File) []byte {
		text[file.Name] = newText(file.Content)
		return text[file.Name].Bytes
	}), text
}

func (prog *Program) parse(files []*File, mode parser.Mode, fail func(error), prepare func(File) []byte) []*ast.File {
	var parsed []*ast.File
	for _, file := range files {
		content, err := prog.read(file)
		if err != nil {
			fail(err)
			continue
		}
		tree, err := parser.ParseFile(prog.Fset, file.Name, prepare(File{file.Name, content}), mode)
		if err != nil {
			fail(err)
		}
		parsed = append(parsed, tree)
	}
	return parsed
}

func (prog *Program) typesConfig(p *Package) *types.Config {
	return &types.Config{Importer: importer(p.imports), Sizes: prog.Sizes, GoVersion: p.GoVersion(), Error: p.fail}
}

type importer map[string]*Package

func (imports importer) Import(path string) (*types.Package, error) {
	if p := imports[path]; p != nil {
		return p.Types, nil
	}
	if pkg := cgoImport(path); pkg != nil {
		return pkg, nil
	}
	return nil, fmt.Errorf("the go command does not list %s as an import; look for an import cycle", path)
}

func newInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

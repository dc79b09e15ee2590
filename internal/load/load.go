// Package load lists a program's packages and type-checks them. It never compiles: of a dependency
// it checks the declarations alone, and keeps their types between runs.
package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/shutdownlint/shutdownlint/internal/cache"
)

// A Config says what to load.
type Config struct {
	Dir      string // absolute
	Patterns []string
	Tags     string
	Tests    bool
	Overlay  map[string][]byte // content that stands in for files on disk
	Cache    *cache.Cache
}

// A Program is the packages asked for and all that they import.
type Program struct {
	Config
	Packages []*Package // each after its imports
	Fset     *token.FileSet
	Sizes    types.Sizes
	Env      Env

	// Reading cached types adds to the scopes of the packages that they mention, so it excludes
	// everything else that looks at types.
	typesLock sync.RWMutex

	demandLock sync.Mutex
}

// A Package is one variant of a package: plain, or as a test sees it.
type Package struct {
	ID      string // as go list has it, such as "a/b [a/b.test]"
	Path    string
	Dir     string
	ForTest string
	Module  *packages.Module
	Deps    []*Package // direct imports, sorted
	Own     bool       // the user's, not a dependency
	Root    bool       // matched by a pattern
	Twin    *Package   // another variant, whose analysis holds for this one too: see pairVariants
	Files   []*File
	Key     cache.Key // covers the files, and those of all imports
	Beside  cache.Key // covers the folder's Go files that this run leaves out, whose names a fix must not take
	Types   *types.Package
	Errors  []Error

	imports      map[string]*Package // by the path in the source
	cFiles       []string
	ignored      []string // by build constraints
	faults       []Error  // of a dependency, this or an imported one, whose types are therefore not all known
	usedByOwn    bool
	usesOwn      bool
	needed       bool
	export       []byte // cached types
	importers    []*Package
	demand       demand
	declarations []*ast.File // from Select to Declare
	syntaxErrors []Error     // in those; they count only if the package is declared
}

// List finds the packages and reads the user's own files. It checks no types yet.
func List(config Config) (*Program, error) {
	env, err := readEnv(config.Dir)
	if err != nil {
		return nil, err
	}
	prog := &Program{Config: config, Env: env, Fset: token.NewFileSet(), Sizes: types.SizesFor("gc", env.GOARCH)}
	if err := prog.expandWorkspace(); err != nil {
		return nil, err
	}
	mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps |
		packages.NeedModule | packages.NeedForTest
	roots, err := packages.Load(config.query(mode, config.Tests), prog.Patterns...)
	if err != nil {
		return nil, goCommandError(err)
	}
	prog.add(slices.DeleteFunc(roots, isTestMain))
	prog.Walk(prog.digest)
	return prog, nil
}

func (c Config) query(mode packages.LoadMode, tests bool) *packages.Config {
	query := &packages.Config{Mode: mode, Dir: c.Dir, Tests: tests, Overlay: c.Overlay}
	// go list keeps nearly all that it allocates. The user's own setting comes later, and so wins.
	query.Env = append([]string{"GOGC=400"}, os.Environ()...)
	if c.Tags != "" {
		query.BuildFlags = []string{"-tags=" + c.Tags}
	}
	return query
}

// isTestMain recognises the program that go test generates. An import cycle in a test is told nowhere else.
func isTestMain(p *packages.Package) bool {
	return p.Name == "main" && strings.HasSuffix(p.ID, ".test") && len(p.Errors) == 0 &&
		!slices.ContainsFunc(p.GoFiles, func(name string) bool { return filepath.Dir(name) == p.Dir })
}

func (prog *Program) add(roots []*packages.Package) {
	byID := map[string]*Package{}
	for listed := range packages.Postorder(roots) {
		p := prog.newPackage(listed)
		for _, path := range slices.Sorted(maps.Keys(listed.Imports)) {
			p.addImport(path, byID[listed.Imports[path].ID])
		}
		byID[p.ID] = p
		prog.Packages = append(prog.Packages, p)
	}
	for _, root := range roots {
		byID[root.ID].Root = true
	}
	for _, p := range prog.Packages {
		if !p.Own && !p.Root && !p.usedByOwn {
			p.tolerateErrors()
		}
	}
	prog.pairVariants(byID)
}

func (prog *Program) newPackage(listed *packages.Package) *Package {
	p := &Package{
		ID: listed.ID, Path: listed.PkgPath, Dir: listed.Dir, ForTest: listed.ForTest, Module: listed.Module,
		Own: isOwn(listed), Types: types.NewPackage(listed.PkgPath, listed.Name), imports: map[string]*Package{},
		cFiles: listed.OtherFiles, ignored: listed.IgnoredFiles,
	}
	if p.Path == "unsafe" {
		p.Types = types.Unsafe
		return p
	}
	for _, name := range listed.GoFiles {
		p.Files = append(p.Files, &File{Name: name})
	}
	for _, err := range listed.Errors {
		p.Errors = append(p.Errors, prog.listError(err))
	}
	return p
}

func (p *Package) addImport(path string, dep *Package) {
	p.imports[path] = dep
	p.Deps, dep.importers = append(p.Deps, dep), append(dep.importers, p)
	p.usesOwn = p.usesOwn || dep.Own || dep.usesOwn
	dep.usedByOwn = dep.usedByOwn || p.Own
}

// isOwn agrees with the rules' own test: a main module, or one that a directory replaces.
func isOwn(p *packages.Package) bool {
	switch m := p.Module; {
	case m == nil:
		return strings.HasPrefix(p.PkgPath, "command-line-arguments")
	case m.Main:
		return true
	default:
		return m.Replace != nil && m.Replace.Version == "" && !isVendored(p.Dir)
	}
}

func isVendored(dir string) bool { return strings.Contains(filepath.ToSlash(dir), "/vendor/") }

package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Siblings are the Go files of a package's folder that the pass does not hold: those under other
// build tags, and the tests or the external tests. They are read from the disk, since no host
// hands all of them to an analyzer.
type Siblings struct {
	declared map[string]bool // at package level, by files of the same package
	imported map[string]bool // the names of those files' imports
	words    map[string]bool // every identifier, of the external tests too
}

// SiblingsOf returns the siblings of the pass's files. One that does not parse counts as far as it does.
func SiblingsOf(pass *analysis.Pass) Siblings {
	type question struct{}
	return Remembered(pass, question{}, func() Siblings {
		s := Siblings{map[string]bool{}, map[string]bool{}, map[string]bool{}}
		var held []string
		for _, file := range pass.Files {
			if !IsCgoOutput(file) {
				held = append(held, pass.Fset.File(file.Pos()).Name())
			}
		}
		dir := filepath.Dir(pass.Fset.Position(pass.Files[0].Package).Filename)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name := filepath.Join(dir, entry.Name())
			if filepath.Ext(name) != ".go" || strings.ContainsAny(entry.Name()[:1], "._") || slices.Contains(held, name) {
				continue
			}
			if file, _ := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution); file != nil {
				s.add(file, file.Name.Name == pass.Pkg.Name())
			}
		}
		return s
	})
}

// Declare reports whether a sibling of the same package declares a name at its top level.
func (s Siblings) Declare(name string) bool { return s.declared[name] }

// Import reports whether a sibling of the same package imports something under a name.
func (s Siblings) Import(name string) bool { return s.imported[name] }

// Mention reports whether a sibling holds an identifier, such as the TestMain of which a folder can have one.
func (s Siblings) Mention(name string) bool { return s.words[name] }

func (s Siblings) add(file *ast.File, samePackage bool) {
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			s.words[id.Name] = true
		}
		if samePackage && len(stack) <= 2 {
			s.declare(n)
		}
		return true
	})
}

func (s Siblings) declare(n ast.Node) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		s.declared[n.Name.Name] = s.declared[n.Name.Name] || n.Recv == nil
	case *ast.TypeSpec:
		s.declared[n.Name.Name] = true
	case *ast.ValueSpec:
		for _, name := range n.Names {
			s.declared[name.Name] = true
		}
	case *ast.ImportSpec:
		if n.Name != nil {
			s.imported[n.Name.Name] = true
		} else {
			s.imported[path.Base(strings.Trim(n.Path.Value, "\"`"))] = true
		}
	}
}

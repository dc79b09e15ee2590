// Package variant rewrites a fixture without changing what it means, for the test that no verdict
// depends on names, on dead code, on the choice of statement, or on how the code is cut up.
package variant

import (
	"go/ast"
	"go/token"
	"go/types"
	"math/rand/v2"
	"strconv"
	"strings"
)

// A Fixture is the type-checked packages in and below one folder.
type Fixture struct {
	Path  string // the folder's import path
	Files []*File
	Kept  string // a text, such as an option, whose names must stay as they are
}

// A File is one of a fixture's.
type File struct {
	Name string // relative to the fixture's folder, with slashes
	Src  []byte
	Tree *ast.File
	Pkg  *types.Package
	Info *types.Info
}

// A Rewrite is one kind of change.
type Rewrite struct {
	Name string
	// Moves says that code changes places, so that a finding may rightly stand on another line.
	Moves bool
	apply func(*editor)
}

// Rewrites holds every kind.
var Rewrites = []Rewrite{
	{"rename", false, rename},
	{"dead", false, addDeadCode},
	{"switch", false, ifToSwitch},
	{"extract", true, extractHelpers},
	{"split", true, splitPackage},
}

// Apply returns the files of a variant, by name. They depend on the fixture and the source of randomness alone.
func (r Rewrite) Apply(fixture *Fixture, random *rand.Rand) map[string]Text {
	e := &editor{Fixture: fixture, Rand: random, edits: map[*File][]edit{}, names: map[*File]string{}, out: map[string]Text{}}
	r.apply(e)
	for _, file := range fixture.Files {
		name := file.Name
		if moved, ok := e.names[file]; ok {
			name = moved
		}
		e.out[name] = e.text(file, file.Tree.FileStart, file.Tree.FileEnd+1)
	}
	return e.out
}

// An editor is the state of one rewrite.
type editor struct {
	*Fixture
	*rand.Rand
	edits map[*File][]edit
	names map[*File]string // of the files that move
	out   map[string]Text
	count int
}

// fresh returns a name that no fixture has.
func (e *editor) fresh(stem string) string {
	e.count++
	return stem + "_" + strconv.Itoa(e.count)
}

func (e *editor) owns(pkg *types.Package) bool {
	return pkg != nil && (pkg.Path() == e.Path || pkg.Path() == e.Path+"_test" || strings.HasPrefix(pkg.Path(), e.Path+"/"))
}

func (f *File) isTest() bool { return strings.HasSuffix(f.Name, "_test.go") }

// hasDirective reports whether a suppression comment ties the file's findings to their lines.
func (f *File) hasDirective() bool {
	return strings.Contains(string(f.Src), "shutdownlint")
}

func (f *File) source(n ast.Node) string {
	return string(f.Src[n.Pos()-f.Tree.FileStart : n.End()-f.Tree.FileStart])
}

func within(pos token.Pos, n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }

// statements returns the list that a block or a clause holds.
func statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}

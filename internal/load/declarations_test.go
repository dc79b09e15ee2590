package load

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const tricky = "package p\n\nvar raw = `{ // \"\n}`\n" + `
// A comment with a { and a " and a '.
type T struct {
	A int "tag:\"}\""
	B func() struct{ C int }
}

type I interface /* { */ {
	M() interface{ N() }
}

func Returns() struct{ X int } { return struct{ X int }{gone} }
func Generic[E interface{ ~int }](e E, more ...[]E) map[E]struct{} { gone('}', '\'', "\\", "}") }
func (t T) Method() { /* } */ gone() // }
}
func Assembly(x int) int

var (
	Counted   = [...]string{"}", 7: "a"}
	Structs   = [...]struct{ a int }{{1}, {2}}
	Funcs     = [...]func(){func() {}, nil, nil}
	Table     = map[string][]T{"a": {gone}}
	Literal   = func() int { return gone }()
	Quotient  = 4 / 2
	structure = T{A: gone}
)

const Length = len(Counted) + len([3]int{gone})
`

// describe lists what importers can see of a file, with the lines.
func describe(t *testing.T, src []byte) (objects []string) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, 0)
	if err != nil {
		t.Fatal(err)
	}
	config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	pkg, _ := config.Check("p", fset, []*ast.File{file}, nil)
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		objects = append(objects, fmt.Sprint(object, fset.Position(object.Pos()).Line))
		if constant, ok := object.(*types.Const); ok {
			objects = append(objects, constant.Val().String())
		}
	}
	return objects
}

func TestDeclarationsKeepTypes(t *testing.T) {
	stripped := declarations([]byte(tricky))
	if strings.Contains(string(stripped), "gone") {
		t.Errorf("a body is left:\n%s", stripped)
	}
	whole := strings.NewReplacer("{gone}}", "{}}", "gone", "0").Replace(tricky)
	if got, want := describe(t, stripped), describe(t, []byte(whole)); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestDeclarationsOfTheStandardLibrary(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", "go", "*", "*.go"))
	if len(files) == 0 {
		t.Fatal("no source in GOROOT")
	}
	for _, name := range files {
		src, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		// An unresolved import can spoil a literal's type, so the stripped file may know more, but never less.
		got := describe(t, declarations(src))
		for _, want := range describe(t, src) {
			if !slices.Contains(got, want) && !strings.Contains(want, "invalid type") {
				t.Errorf("%s lost %s", name, want)
			}
		}
	}
}

func TestDeclarationsOfTruncatedSource(t *testing.T) {
	for i := range len(tricky) {
		if got, want := strings.Count(string(declarations([]byte(tricky[:i]))), "\n"), strings.Count(tricky[:i], "\n"); got != want {
			t.Fatalf("%d lines of %d are left of %q", got, want, tricky[:i])
		}
	}
}

package load

import (
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

const layers = `
-- go.mod --
module m

go 1.26
-- app/app.go --
package app

import "m/api"

var _ = api.New().Inner.Next().Count[api.Third]
var _ = api.New().Inner.ViaAlias
-- api/api.go --
package api

import (
	. "m/dotted"
	other "m/inner"
	"m/unread"
)

const (
	first = iota
	second
	Third
)

type Outer struct{ Inner other.Inner[Dotted] }

var New = makeOuter

var Typed int = unread.Value

func makeOuter() *Outer { return nil }

func private(unread.T) {}
-- inner/inner.go --
package inner

type (
	Inner[T any] struct{ counted }
	Unused       struct{}
	counted      struct{ Count [size]int }
	alias        = counted
)

const size = 3

func (*Inner[T]) Next() *Inner[T] { return nil }

func (alias) ViaAlias() {}

func (Unused) Method() {}
-- dotted/dotted.go --
package dotted

type Dotted struct{}

type Beside struct{}
-- unread/unread.go --
package unread

type T struct{}

var Value = 1
`

func TestOnlyWhatIsReachedIsDeclared(t *testing.T) {
	dir := t.TempDir()
	for _, file := range txtar.Parse([]byte(layers)).Files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	prog, err := List(Config{Dir: dir, Patterns: []string{"./app"}})
	if err != nil {
		t.Fatal(err)
	}
	if err := prog.Inspect(func(*Package, Syntax) {}); err != nil {
		t.Fatal(err)
	}
	declared := map[string]*types.Scope{}
	for _, p := range prog.Packages {
		declared[p.Path] = p.Types.Scope()
	}
	for path, want := range map[string][]string{
		"m/api":    {"New", "Outer", "Third", "Typed", "first", "makeOuter", "second"},
		"m/inner":  {"Inner", "alias", "counted", "size"},
		"m/dotted": {"Dotted"},
		"m/unread": {},
	} {
		if got := declared[path].Names(); !slices.Equal(got, want) {
			t.Errorf("%s declares %q, want %q", path, got, want)
		}
	}
}

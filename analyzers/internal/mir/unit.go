package mir

import (
	"sync"
	"unique"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Unit is a package's tests, with what only they call, or all its other code. The first import the second, so
// that tests never change a verdict on the code that they test.
type Unit struct {
	Path    string
	Dir     string
	Test    bool          // it is the _test.go files
	Harness bool          // it uses testing's types, Ginkgo, Gomega or envtest
	Main    bool          // the package is a program
	Effects model.Effects // of the calls in it, so that most questions need not open it
	Sees    model.Effects // of the calls in it and in all that it imports
	Imports string        // the paths of those in the user's module, with spaces between
	Body    *body
}

// IsTestCode reports whether the unit is tests or a harness for them.
func (u *Unit) IsTestCode() bool { return u.Test || u.Harness }

// Funcs returns the unit's functions, each ahead of its literals.
func (u *Unit) Funcs() []*Func { return u.open().funcs }

func (u *Unit) open() *content {
	u.Body.decode.Do(func() {
		if u.Body.decoded {
			u.Body.content = unpack(u, u.Body.packed.Value())
		}
	})
	return &u.Body.content
}

// A body travels between passes as bytes that are read only if a question needs them.
type body struct {
	content
	decode, encode, indexOnce, share sync.Once
	shared                           *Unit
	index                            *index
	packed                           unique.Handle[string]
	decoded                          bool // it came as bytes
}

type content struct {
	funcs      []*Func
	files      []string                        // base names
	implements map[model.Symbol][]model.Symbol // see View.Implementations
}

func (b *body) GobDecode(data []byte) error {
	b.packed, b.decoded = unique.Make(string(data)), true
	return nil
}

func (b *body) GobEncode() ([]byte, error) {
	b.encode.Do(func() {
		if !b.decoded {
			b.packed = unique.Make(string(pack(b.content)))
		}
	})
	return []byte(b.packed.Value()), nil
}

// link numbers the nodes and fills in their users.
func link(funcs []*Func) {
	id := 0
	for _, f := range funcs {
		for n := range f.Nodes() {
			n.ID = id
			id++
			for _, arg := range n.Args {
				if arg != nil && (len(arg.Users) == 0 || arg.Users[len(arg.Users)-1] != n) {
					arg.Users = append(arg.Users, n)
				}
			}
		}
	}
}

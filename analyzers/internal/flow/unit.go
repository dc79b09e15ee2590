package flow

import (
	"bytes"
	"encoding/gob"
	"strings"
	"sync"
	"unique"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A Unit is a package's _test.go files, or all its other files. The first import the second, so
// that tests never change a verdict on the code that they test.
type Unit struct {
	Path    string
	Test    bool       // it is the _test.go files
	Harness bool       // it imports testing, Ginkgo or envtest
	Main    bool       // the package is a program
	Roles   kube.Roles // of the calls in it, so that most questions need not open it
	Sees    kube.Roles // of the calls in it and in all that it imports
	Body    *body
}

// IsTestCode reports whether the unit is tests or a harness for them.
func (u *Unit) IsTestCode() bool { return u.Test || u.Harness }

// Funcs returns the unit's functions, each ahead of its literals.
func (u *Unit) Funcs() []*Func {
	u.Body.decode.Do(func() {
		if u.Body.funcs == nil {
			u.Body.funcs = unpack(u, u.Body.packed.Value())
		}
	})
	return u.Body.funcs
}

// A body travels between passes as bytes that are read only if a question needs them.
type body struct {
	decode, encode sync.Once
	funcs          []*Func
	packed         unique.Handle[string]
	decoded        bool
}

func (b *body) GobDecode(data []byte) error {
	b.packed, b.decoded = unique.Make(string(data)), true
	return nil
}

func (b *body) GobEncode() ([]byte, error) {
	b.encode.Do(func() {
		if !b.decoded {
			b.packed = unique.Make(string(pack(b.funcs)))
		}
	})
	return []byte(b.packed.Value()), nil
}

// The packed form replaces pointers by numbers. A node's number is its ID + 1, so that 0 is nil.
type (
	packedUnit struct {
		Names []kube.Symbol
		Funcs []packedFunc
	}
	packedFunc struct {
		Name, Parent           int
		Params                 []int
		Blocks                 []packedBlock
		Variadic, Method, Init bool
	}
	packedBlock struct {
		Nodes                    []packedNode
		Succs, Preds             []int
		Cond                     int
		InLoop, OnError, OnClose bool
	}
	packedNode struct {
		Op                  Op
		Kind                Kind
		Role                kube.Role
		Virtual             bool
		Name, Type, Methods int
		Int                 int64
		Args                []int
	}
)

func convert[From, To any](list []From, one func(From) To) []To {
	converted := make([]To, len(list))
	for i, member := range list {
		converted[i] = one(member)
	}
	return converted
}

func pack(funcs []*Func) []byte {
	unit := packedUnit{Names: []kube.Symbol{""}}
	names := map[kube.Symbol]int{"": 0}
	name := func(s kube.Symbol) int {
		if _, ok := names[s]; !ok {
			names[s] = len(unit.Names)
			unit.Names = append(unit.Names, s)
		}
		return names[s]
	}
	number := func(n *Node) int {
		if n == nil {
			return 0
		}
		return n.ID + 1
	}
	node := func(n *Node) packedNode {
		return packedNode{n.Op, n.Kind, n.Role, n.Virtual, name(n.Name), name(n.Type), name(n.Methods), n.Int, convert(n.Args, number)}
	}
	index := func(b *Block) int { return b.Index }
	block := func(b *Block) packedBlock {
		return packedBlock{convert(b.Nodes, node), convert(b.Succs, index), convert(b.Preds, index), number(b.Cond), b.InLoop, b.OnError, b.OnClose}
	}
	parents := map[*Func]int{}
	for i, f := range funcs {
		parents[f] = i + 1
		unit.Funcs = append(unit.Funcs, packedFunc{
			name(f.Name), parents[f.Parent], convert(f.Params, number), convert(f.Blocks, block), f.Variadic, f.Method, f.Init,
		})
	}
	var out bytes.Buffer
	if err := gob.NewEncoder(&out).Encode(unit); err != nil {
		panic(err) // only a type that gob cannot carry fails
	}
	return out.Bytes()
}

func unpack(u *Unit, data string) []*Func {
	var unit packedUnit
	if err := gob.NewDecoder(strings.NewReader(data)).Decode(&unit); err != nil {
		panic(err) // hosts hand a fact back to the binary that wrote it
	}
	nodes := []*Node{nil}
	for _, f := range unit.Funcs {
		for _, b := range f.Blocks {
			for range b.Nodes {
				nodes = append(nodes, &Node{ID: len(nodes) - 1})
			}
		}
	}
	node := func(number int) *Node { return nodes[number] }
	funcs, next := []*Func{nil}, 1
	for _, f := range unit.Funcs {
		fn := &Func{
			Name: unit.Names[f.Name], Unit: u, Parent: funcs[f.Parent], Params: convert(f.Params, node),
			Variadic: f.Variadic, Method: f.Method, Init: f.Init,
		}
		fn.Blocks = convert(f.Blocks, func(packedBlock) *Block { return &Block{Func: fn} })
		block := func(index int) *Block { return fn.Blocks[index] }
		for i, b := range f.Blocks {
			*block(i) = Block{fn, i, nodes[next : next+len(b.Nodes)], convert(b.Succs, block), convert(b.Preds, block), b.InLoop, node(b.Cond), b.OnError, b.OnClose}
			for _, n := range b.Nodes {
				*nodes[next] = Node{n.Op, n.Kind, n.Role, n.Virtual, unit.Names[n.Name], unit.Names[n.Type], n.Int, unit.Names[n.Methods], convert(n.Args, node), nil, block(i), next - 1}
				next++
			}
		}
		funcs = append(funcs, fn)
	}
	link(funcs[1:])
	return funcs[1:]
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

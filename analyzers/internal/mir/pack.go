package mir

import (
	"bytes"
	"encoding/gob"
	"maps"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// The packed form replaces pointers by numbers. A node's number is its ID + 1, so that 0 is nil.
type (
	packedUnit struct {
		Names      []model.Symbol
		Files      []string
		Implements [][]int // an interface's method, and then those that implement it
		Funcs      []packedFunc
	}
	packedFunc struct {
		Name, Parent                     int
		Params                           []int
		Blocks                           []packedBlock
		Variadic, Method, Init, LoopBody bool
		Entry                            model.Effects
	}
	packedBlock struct {
		Nodes                    []packedNode
		Succs, Preds, Cases      []int
		Cond                     int
		InLoop, OnError, OnClose bool
	}
	packedNode struct {
		Op                  Op
		Kind                Kind
		Effects             model.Effects
		Virtual             bool
		Name, Type, Methods int
		Int                 int64
		Args                []int
		Line                int32
		File                uint16
	}
)

func convert[From, To any](list []From, one func(From) To) []To {
	converted := make([]To, len(list))
	for i, member := range list {
		converted[i] = one(member)
	}
	return converted
}

func pack(c content) []byte {
	unit := packedUnit{Names: []model.Symbol{""}, Files: c.files}
	names := map[model.Symbol]int{"": 0}
	name := func(s model.Symbol) int {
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
		return packedNode{n.Op, n.Kind, n.Effects, n.Virtual, name(n.Name), name(n.Type), name(n.Methods), n.Int, convert(n.Args, number), n.Line, n.File}
	}
	index := func(b *Block) int { return b.Index }
	block := func(b *Block) packedBlock {
		return packedBlock{
			Nodes: convert(b.Nodes, node), Succs: convert(b.Succs, index), Preds: convert(b.Preds, index),
			Cond: number(b.Cond), Cases: convert(b.Cases, number), InLoop: b.InLoop, OnError: b.OnError, OnClose: b.OnClose,
		}
	}
	parents := map[*Func]int{}
	for i, f := range c.funcs {
		parents[f] = i + 1
		unit.Funcs = append(unit.Funcs, packedFunc{
			name(f.Name), parents[f.Parent], convert(f.Params, number), convert(f.Blocks, block), f.Variadic, f.Method, f.Init, f.LoopBody, f.Entry,
		})
	}
	for _, abstract := range slices.Sorted(maps.Keys(c.implements)) {
		unit.Implements = append(unit.Implements, append([]int{name(abstract)}, convert(c.implements[abstract], name)...))
	}
	var out bytes.Buffer
	if err := gob.NewEncoder(&out).Encode(unit); err != nil {
		panic(err) // only a type that gob cannot carry fails
	}
	return out.Bytes()
}

func unpack(u *Unit, data string) content {
	var unit packedUnit
	if err := gob.NewDecoder(strings.NewReader(data)).Decode(&unit); err != nil {
		panic(err) // hosts hand a fact back to the binary that wrote it
	}
	nodes := []*Node{nil}
	for _, f := range unit.Funcs {
		for _, b := range f.Blocks {
			for range b.Nodes {
				nodes = append(nodes, &Node{})
			}
		}
	}
	node := func(number int) *Node { return nodes[number] }
	funcs, next := []*Func{nil}, 1
	for _, f := range unit.Funcs {
		fn := &Func{
			Name: unit.Names[f.Name], Unit: u, Parent: funcs[f.Parent], Params: convert(f.Params, node),
			Variadic: f.Variadic, Method: f.Method, Init: f.Init, LoopBody: f.LoopBody, Entry: f.Entry,
		}
		fn.Blocks = convert(f.Blocks, func(packedBlock) *Block { return &Block{Func: fn} })
		block := func(index int) *Block { return fn.Blocks[index] }
		for i, b := range f.Blocks {
			*block(i) = Block{
				Func: fn, Index: i, Nodes: nodes[next : next+len(b.Nodes)], Succs: convert(b.Succs, block), Preds: convert(b.Preds, block),
				Cond: node(b.Cond), Cases: convert(b.Cases, node), InLoop: b.InLoop, OnError: b.OnError, OnClose: b.OnClose,
			}
			for _, n := range b.Nodes {
				*nodes[next] = Node{
					Op: n.Op, Kind: n.Kind, Effects: n.Effects, Virtual: n.Virtual, Int: n.Int, Args: convert(n.Args, node), Block: block(i),
					Name: unit.Names[n.Name], Type: unit.Names[n.Type], Methods: unit.Names[n.Methods], Line: n.Line, File: n.File,
				}
				next++
			}
		}
		funcs = append(funcs, fn)
	}
	link(funcs[1:])
	c := content{funcs[1:], unit.Files, map[model.Symbol][]model.Symbol{}}
	for _, methods := range unit.Implements {
		c.implements[unit.Names[methods[0]]] = convert(methods[1:], func(name int) model.Symbol { return unit.Names[name] })
	}
	return c
}

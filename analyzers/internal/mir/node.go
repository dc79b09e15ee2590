// Package mir is our own small intermediate representation, and answers whether one node runs before
// another within a function.
//
// It keeps of honnef's IR only the values that can matter: contexts, channels, functions, clients and
// what holds them. That graph is a package's fact, so an importer asks of imported code exactly what
// it asks of its own. It drops arithmetic and strings, so most branches can go either way.
package mir

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// An Op is the kind of a node.
type Op uint8

// The operations, with their Args. An argument that cannot matter, such as a string, is nil.
const (
	Unknown   Op = iota // a value that is not followed, such as an element of a map
	Param               // number Int, the receiver first
	Nil                 // the zero value
	Const               // the integer or boolean Int
	Global              // the address of the package variable Name
	Alloc               // the address of a new variable or struct
	FieldAddr           // the address of field Name in the struct Args[0], itself an address or a value; Int is 1 if it is embedded
	Load                // what the address Args[0] holds
	Store               // puts Args[1] at the address Args[0]
	MakeChan            // a new channel
	Closure             // the function Name; for a method value, Args[0] is the receiver
	Phi                 // one of Args, by the block's predecessor
	Box                 // Args[0], of concrete type Name, in an interface
	Narrow              // the channel Args[0], for receiving only
	Call                // calls Name with Args, the receiver first and variadic ones spread; without a Name, calls Args[0]
	Go                  // as Call
	Defer               // as Call
	Result              // result number Int of the call Args[0]
	Return              // returns Args
	Receive             // waits on the channels Args, on none for ever; Int is 1 if it has a default
	Send                // sends on the channel Args[0]
	List                // a slice literal of the signals or retry options Args
	Float               // the number whose bits are Int
	Product             // the duration Args[0] * Args[1]
	Register            // converts the function Args[0] to a type that makes an entry point of it
	Loop                // marks the head of a loop; Args[0], if any, is what it counts up to
	Escape              // Args[0] goes where it is not followed
)

// A Kind sorts values by type.
type Kind uint8

// The kinds.
const (
	Other    Kind = iota
	Context       // a context
	Done          // a channel for receiving only
	Chan          // any other channel
	Function      // a function
	Struct        // a struct held by value
)

// Signal is the Type of a channel of struct{}.
const Signal model.Symbol = "chan struct{}"

// A Node is a value or an effect. Nodes never change once their unit is built.
type Node struct {
	Op      Op
	Kind    Kind
	Effects model.Effects // of the library function Name
	Virtual bool          // Name is an interface's method
	Name    model.Symbol  // see Op
	Type    model.Symbol  // the defined type of the value, or of what it points to
	Int     int64
	Methods model.Symbol // of a Box's interface, between spaces
	Args    []*Node      // in a function literal these may be the variables of enclosing functions
	Users   []*Node
	Block   *Block
	Line    int32  // in File; 0 for a node that the builder made up
	File    uint16 // an index of its unit's files
	ID      int    // the node's number in its unit, rising in the order of execution within a function
}

// Func returns the function that holds the node.
func (n *Node) Func() *Func { return n.Block.Func }

// Unit returns the unit that holds the node.
func (n *Node) Unit() *Unit { return n.Block.Func.Unit }

// Where names the node's place for a message, as "x.go:31", in any unit.
func (n *Node) Where() string {
	if n.Line == 0 {
		return n.Func().Title()
	}
	return fmt.Sprintf("%s:%d", n.Unit().Body.files[n.File], n.Line)
}

// Compare orders the nodes of a unit by their place. Their IDs will not do, as hosts differ in the order of files.
func Compare(a, b *Node) int {
	files := a.Unit().Body.files
	return cmp.Or(cmp.Compare(files[a.File], files[b.File]), cmp.Compare(a.Line, b.Line), a.ID-b.ID)
}

// Does reports whether the node names a library function with one of the effects.
func (n *Node) Does(effects ...model.Effect) bool { return n.Effects.Has(effects...) }

// IsCall reports whether the node is a Call, Go or Defer.
func (n *Node) IsCall() bool { return n.Op == Call || n.Op == Go || n.Op == Defer }

// Embeds reports whether the node is the address of an embedded field.
func (n *Node) Embeds() bool { return n.Op == FieldAddr && n.Int == 1 }

// Offers reports whether code that holds a Box can be expected to call a method of its value.
func (n *Node) Offers(method string) bool {
	return n.Methods == "" || strings.Contains(string(n.Methods), " "+method+" ")
}

// Result returns a call's result, or nil if it is discarded or cannot matter.
func (n *Node) Result(index int) *Node {
	for _, user := range n.Users {
		if user.Op == Result && int(user.Int) == index {
			return user
		}
	}
	return nil
}

// A Block is a run of nodes without a branch.
type Block struct {
	Func         *Func
	Index        int
	Nodes        []*Node
	Succs, Preds []*Block
	InLoop       bool
	// Cond, if known, is what the block branches on: to Succs[0] if it is true or not nil.
	Cond *Node
	// OnError means that Succs[0] is taken when some error is not nil.
	OnError bool
	// OnClose means that Succs[1] is taken when the channel just read is closed.
	OnClose bool
	// Cases holds, behind a select, the channel that each successor handles; nil for the default.
	Cases []*Node
}

// A Func is a function, method or function literal.
type Func struct {
	Name     model.Symbol
	Unit     *Unit
	Parent   *Func    // the function around a literal
	Params   []*Node  // nil where a parameter cannot matter
	Blocks   []*Block // each after those that lead to it, loops aside, and a loop's body before what follows it
	Variadic bool
	Method   bool
	LoopBody bool          // of a range over a function
	Entry    model.Effects // what its signature, or taking work off a queue, makes of it
	Init     bool          // the package's variable initializers, or an init function
}

// Nodes yields the function's nodes, without those of its literals.
func (f *Func) Nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, block := range f.Blocks {
			for _, n := range block.Nodes {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// Title names the declared function that is or holds f, behind the last element of its import path.
func (f *Func) Title() string {
	for f.Parent != nil {
		f = f.Parent
	}
	if f.Init {
		return path.Base(f.Unit.Path) + ".init"
	}
	return path.Base(string(f.Name))
}

// Encloses reports whether inner is f or a literal somewhere in it.
func (f *Func) Encloses(inner *Func) bool {
	for inner != nil && inner != f {
		inner = inner.Parent
	}
	return inner != nil
}

// Param returns the parameter that receives an argument, or nil for a variadic one.
func (f *Func) Param(index int) *Node {
	if index >= len(f.Params) || f.Variadic && index == len(f.Params)-1 {
		return nil
	}
	return f.Params[index]
}

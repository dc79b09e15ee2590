// Package flatir is the form in which package deletion executes functions: flat register code that
// keeps the errors, flags and API objects which mir drops.
//
// Only the functions that can matter on a deletion path are lowered. Those that an importer can come to run
// are a package's fact, so that it executes imported code as it does its own.
//
// It is unsound in these ways. Arithmetic, maps and channels are not kept, and a panic is never recovered.
// A helper that is too long to be lowered for its result alone may return anything.
package flatir

import (
	"hash/crc32"
	"path"
	"strings"
	"sync"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A Reg names an operand: a register if it is positive, Func.Consts[-r-1] if it is negative. Zero
// is a value that is not followed.
type Reg int32

// An Op is the kind of an instruction.
type Op uint8

// The operations. Those up to Derive only compute Dst.
const (
	Copy       Op = iota // Args[0]
	Box                  // Args[0], of the user's type Name, in an interface
	Alloc                // the address of a new variable; Name is its type if it is an API object
	FieldAddr            // of field N in Args[0]; Field tells which of the metadata, and Name is as for Alloc
	Field                // as FieldAddr, of a struct's value
	IndexAddr            // of element Args[1] of Args[0]
	Load                 // what Args[0] points to
	Struct               // with the fields Args
	List                 // with the elements Args
	Closure              // the function Name, bound to Args; N is 1 if that is its receiver
	Extract              // part N of Args[0]
	Binary               // Args[0] and Args[1] under the token N
	Not                  // of Args[0]
	Len                  // of Args[0]
	Append               // Args[1] to Args[0]
	Derive               // something computed from Args
	Assert               // that Args[0] is a Types[0]; N is 1 if the assertion is checked
	TypeSwitch           // on Args[0], with the cases Types
	Store                // puts Args[1] at the address Args[0]
	Escape               // Args go where they are not followed
	Edit                 // of the finalizers of Args[0], by the name Args[1] or the list Args[2]; N is an EditKind
	Call                 // see Callee
	Defer                // as Call
	RunDefers
	Return // Args
	Jump   // to one of Targets
	If     // to Targets[0] if Args[0] is true, else Targets[1]
	Switch // to the target i for which Args[i+1] equals Args[0]; N is the default's, or -1
	Stop   // a panic or an exit
)

// An EditKind says how an edit changes the list.
type EditKind int32

// The kinds of edit.
const (
	Rewrites EditKind = iota // in a way that is not known
	Adds
	Removes
)

// A Member is a field of an API object that is followed.
type Member uint8

// The members.
const (
	OtherMember Member = iota
	Embedded           // it leads to the metadata
	Timestamp
	Finalizers
	Name
	Namespace
	Items
)

// A Class sorts values by type.
type Class uint8

// The classes.
const (
	Plain Class = iota
	Bool
	Error
	Object  // a pointer to an API object, or an interface for one
	Request // a reconcile's request, or a queue's typed key
	Client  // a controller-runtime client that can write
	Holder  // a function, an interface, or one of the user's types
)

// A Type is what is kept of a value's type.
type Type struct {
	Class Class
	Name  model.Symbol // of an Object's or an asserted concrete type, behind "*" for a pointer to a tombstone
}

// An Instr is one instruction.
type Instr struct {
	Op      Op
	Field   Member
	Dst     Reg
	N       int32
	Line    int32
	Args    []Reg
	Name    model.Symbol
	Type    Type // of Dst
	Types   []Type
	Callee  *Callee
	Targets []Target

	source ir.Instruction
}

// Source returns what the instruction was lowered from. It is meaningful in the package under analysis only.
func (i *Instr) Source() ir.Instruction { return i.source }

// IsRead reports whether the instruction is a Get or a List.
func (i *Instr) IsRead() bool { return i.Callee != nil && model.Reading.Has(i.Callee.Verb) }

// IsEdit reports whether it changes an object's finalizers.
func (i *Instr) IsEdit() bool { return i.Op == Edit }

// A Target is where a branch leads, with the values that the phis there take.
type Target struct {
	PC       int32
	Dst, Src []Reg
}

// A Callee describes what a call calls. With Dynamic, Args[0] is the function; with Virtual, the receiver.
type Callee struct {
	Name             model.Symbol // of the declaration, or of the one function that a value is seen to be
	Fits             model.Symbol // with Virtual: the only method that fits, where nothing is seen to be put in the interface
	Dynamic, Virtual bool
	Own              bool // the user's module declares it
	Cleans           bool // it counts as a delete, though not of an API object
	Changes          bool // it is called for an effect
	Verb             model.Effect
	Does             model.Effects // all that it may do
	Role             model.ObjectCall
	Results          []Type
}

// A Const is an operand that is known without execution.
type Const struct {
	Kind ConstKind
	Int  int64
	Text string
}

// A ConstKind is the kind of a Const.
type ConstKind uint8

// The kinds of constant.
const (
	Zero ConstKind = iota // of any type, nil and false included
	True
	Int
	String
	Function // the one named Text
	Sentinel // the error in the package variable Text
)

// Traits is a set of things that a function does, itself or through what it calls.
type Traits uint64

// The traits.
const (
	Edits    Traits = 1 << iota // an object's finalizers
	TestsAny                    // reads the deletion timestamp or the finalizers of an object of unknown kind, or rewrites those
	Cleans                      // see Callee.Cleans
	Owns                        // makes one object the owner of another
	Requests                    // asks the API server or a lister
	CallsOut                    // runs code out of view that can fail
	Assigns                     // a flag, a number, an error or a step that its caller can see, outside API objects

	testsFirstKind
	Tests = TestsAny | ^(testsFirstKind - 1) // of whatever kind
)

// TestsOf returns the trait of a test of one kind of object. Kinds may share one, which costs only time.
func TestsOf(kind model.Symbol) Traits {
	const kinds = 56
	return testsFirstKind << (crc32.ChecksumIEEE([]byte(kind)) % kinds)
}

// A Func is a function or a function literal. Its registers start with the parameters, and then
// what it captures.
type Func struct {
	Name    model.Symbol
	Package string // the import path
	File    string // absolute
	Traits  Traits
	Params  []Type
	Results []Type
	Regs    int32
	Consts  []Const
	Code    []Instr

	once sync.Once
	live []bits
}

// Origin returns an instruction's line, as the origin of a finding.
func (f *Func) Origin(instr *Instr) source.Origin {
	declared, _, _ := strings.Cut(string(f.Name), "$")
	return source.Origin{Package: f.Package, Func: path.Base(declared), File: f.File, Line: int(instr.Line)}
}

// IsLiteral reports whether the function is a function literal.
func (f *Func) IsLiteral() bool { return strings.Contains(f.Name.Name(), "$") }

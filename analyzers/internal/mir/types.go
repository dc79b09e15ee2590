package mir

import (
	"go/types"
	"maps"

	"honnef.co/go/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

var errorType = types.Universe.Lookup("error").Type()

// A sorter tells the types that can matter from the others, and remembers.
type sorter struct {
	known  map[types.Type]sorted
	barren map[types.Type]bool // the named types that hold nothing
}

func newSorter() sorter { return sorter{map[types.Type]sorted{}, map[types.Type]bool{}} }

type sorted struct {
	matters bool
	kind    Kind
	name    model.Symbol
}

func (s sorter) of(t types.Type) sorted {
	known, ok := s.known[t]
	if !ok {
		known.name, known.kind = model.TypeSymbol(t), KindOf(t)
		if channel, ok := t.Underlying().(*types.Chan); ok && types.Identical(channel.Elem(), types.NewStruct(nil, nil)) {
			known.name = Signal
		}
		seen := map[types.Type]bool{}
		if known.matters = s.holds(t, seen); !known.matters {
			maps.Copy(s.barren, seen)
		}
		s.known[t] = known
	}
	return known
}

// holds reports whether a value of the type is, or can lead to, something that is followed.
func (s sorter) holds(t types.Type, seen map[types.Type]bool) bool {
	if t = types.Unalias(t); seen[t] || s.barren[t] || t == errorType {
		return false
	}
	if named, ok := t.(*types.Named); ok {
		seen[t] = true
		if name := model.TypeSymbol(named); model.IsFollowed(name) || model.IsInert(name) {
			return model.IsFollowed(name)
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Interface, *types.Signature, *types.Chan:
		return true
	case interface{ Elem() types.Type }:
		return s.holds(t.Elem(), seen)
	case *types.Struct:
		for field := range t.Fields() {
			if s.holds(field.Type(), seen) {
				return true
			}
		}
	}
	return false
}

// KindOf sorts a type.
func KindOf(t types.Type) Kind {
	switch core := typeutil.CoreType(t).(type) {
	case *types.Signature:
		return Function
	case *types.Struct:
		return Struct
	case *types.Chan:
		if core.Dir() == types.RecvOnly {
			return Done
		}
		return Chan
	case *types.Pointer:
		return Other
	}
	if name := model.TypeSymbol(t); name == model.Context || name == model.SpecContext || name == "golang.org/x/net/context.Context" {
		return Context
	}
	return Other
}

// pointee returns what t points to, or t.
func pointee(t types.Type) types.Type {
	if pointer, ok := typeutil.CoreType(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

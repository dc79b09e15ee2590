package finalizer

import (
	"cmp"
	"maps"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// findWrites follows each removal forward to the first calls that store its object.
func (c *Code) findWrites() {
	search := writeSearch{Code: c, seen: map[searched]bool{}, found: c.writes, summarizes: true}
	for _, fn := range c.Funcs {
		for instruction := range buildir.Instructions(fn) {
			place, ok := c.removals[instruction]
			switch call := c.CallAt(instruction); {
			case ok && call != nil && call.Verb == model.Update:
				c.writes[call] = place
			case ok:
				object, _ := c.edit(instruction)
				search.heldType = KindOf(object)
				search.after(instruction, place)
			case call != nil && call.Body() == nil:
				search.heldType = ""
				search.edited(call, c.callee(call).Edits)
				for _, search.heldType = range c.callee(call).EditsHeld {
					search.after(instruction, anyOfType(search.heldType))
				}
			}
		}
	}
}

// anyOfType stands for an object that a helper has in a field, and that its callers know by another name.
func anyOfType(t model.Symbol) buildir.Place { return buildir.Place{Path: string(t)} }

// IsWrite reports whether an instruction is a call that stores a finalizer's removal.
func (c *Code) IsWrite(instruction ir.Instruction) bool {
	_, ok := c.writes[c.CallAt(instruction)]
	return ok
}

// laterWrites returns the calls that would store a removal again after a write of it has failed.
func (c *Code) laterWrites(write *callgraph.Site) []*callgraph.Site {
	search := writeSearch{Code: c, seen: map[searched]bool{}, found: map[*callgraph.Site]buildir.Place{}}
	if object, ok := c.writes[write]; ok {
		search.after(write.CallInstruction, object)
	}
	later := slices.DeleteFunc(slices.Collect(maps.Keys(search.found)), func(call *callgraph.Site) bool {
		return call == write || call.Parent() == write.Parent() && !call.Deferred() && !c.Reaches(write, errflow.Failure, call.CallInstruction)
	})
	slices.SortFunc(later, func(a, b *callgraph.Site) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return later
}

// A writeSearch walks forward from a removal, through the callers and into the callees, to the calls that store it.
type writeSearch struct {
	*Code
	seen       map[searched]bool
	found      map[*callgraph.Site]buildir.Place
	heldType   model.Symbol // of the object
	summarizes bool         // it notes the functions that leave the write to their callers
}

type searched struct {
	from   ir.Instruction
	object buildir.Place
	inward bool // the removal was made by a caller
}

func (s writeSearch) edited(call *callgraph.Site, edits params) {
	for _, object := range edits.of(call) {
		s.after(call.CallInstruction, s.PlaceOf(object))
	}
}

func (s writeSearch) after(removal ir.Instruction, object buildir.Place) {
	block := removal.Block()
	s.scan(block.Instrs[slices.Index(block.Instrs, removal)+1:], object, false)
}

func (s writeSearch) scan(rest []ir.Instruction, object buildir.Place, inward bool) {
	if s.seen[searched{rest[0], object, inward}] {
		return
	}
	s.seen[searched{rest[0], object, inward}] = true
	block := rest[0].Block()
	next := buildir.Succs(block)
	for _, instruction := range rest {
		switch instruction := instruction.(type) {
		case *ir.Call:
			if s.stores(s.At(instruction), object) {
				return
			}
		case *ir.RunDefers:
			if slices.ContainsFunc(s.Deferred(block.Parent()), func(call *callgraph.Site) bool { return s.stores(call, object) }) {
				return
			}
		case *ir.If:
			if test, ok := instruction.Cond.(*ir.Call); ok && s.removals[test] == object {
				next = next[:1]
			}
		case *ir.Return:
			if !inward {
				s.leave(block.Parent(), object)
			}
		}
	}
	for _, successor := range next {
		s.scan(successor.Instrs, object, inward)
	}
}

// leave goes on in the callers of a function that returns with the removal not yet stored.
func (s writeSearch) leave(fn *ir.Function, object buildir.Place) {
	if object.Root == nil || object.Root.Parent() == fn && object.Param() >= 0 && object.Path != "" && !object.IsElement() {
		s.leaveHeld(fn)
		return
	}
	if object.Root.Parent() != fn {
		for _, use := range s.Uses(fn) {
			if use.Verb == model.Create { // the literal mutates the object for CreateOrUpdate
				s.found[use] = object
			} else if fn.Parent() != nil && !use.Deferred() {
				s.after(use.CallInstruction, object)
			}
		}
	}
	if object.Root.Parent() != fn || object.Path != "" || object.Param() < 0 {
		return
	}
	if s.summarizes {
		s.summaries[fn].Edits |= only(object.Param())
	}
	for _, use := range s.Uses(fn) {
		if use.Calls(fn) {
			s.edited(use, only(object.Param()))
		}
	}
}

func (s writeSearch) leaveHeld(fn *ir.Function) {
	if s.heldType == "" {
		return
	}
	if own := s.summaries[fn]; s.summarizes && !slices.Contains(own.EditsHeld, s.heldType) {
		own.EditsHeld = append(own.EditsHeld, s.heldType)
	}
	for _, use := range s.Uses(fn) {
		if use.Calls(fn) && !use.Deferred() {
			s.after(use.CallInstruction, anyOfType(s.heldType))
		}
	}
}

// stores notes the call if it stores the object. Where it reports no error, the write is looked for inside.
func (s writeSearch) stores(call *callgraph.Site, object buildir.Place) bool {
	entered := false
	for _, literal := range slices.Concat(call.Bodies, call.Passed) {
		if literal.Parent() != nil && s.EffectsIn(literal).Has(model.Update) {
			entered = true
			s.scan(literal.Blocks[0].Instrs, object, true)
		}
	}
	updated := s.updated(call)
	at := slices.IndexFunc(updated, func(v ir.Value) bool {
		return s.PlaceOf(v) == object || object == anyOfType(kindOf(buildir.Bare(v).Type()))
	})
	if at >= 0 {
		object = s.PlaceOf(updated[at])
	}
	switch patchesByName := call.Verb == model.Update && len(updated) == 0 && object.Root != nil; {
	case at < 0 && !patchesByName:
		return entered
	case s.CanFail(call):
		s.found[call] = object
	case call.Body() != nil && at >= 0:
		param := call.Body().Params[slices.Index(call.Args, updated[at])]
		s.scan(call.Body().Blocks[0].Instrs, buildir.Place{Root: param}, true)
	}
	return true
}

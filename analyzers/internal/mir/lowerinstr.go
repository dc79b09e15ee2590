package mir

import (
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func (l *lowerer) instruction(instr ir.Instruction) {
	switch instr := instr.(type) {
	case ir.CallInstruction:
		l.call(instr)
	case *ir.Store:
		l.store(instr)
	case *ir.Return:
		l.effect(Return, instr, instr.Results...)
	case *ir.If:
		if len(l.block.Succs) == 2 {
			l.branch(instr.Cond)
		}
	case *ir.Send:
		l.effect(Send, instr, instr.Chan)
		l.escape(instr.X)
	case *ir.Recv:
		l.effect(Receive, instr, instr.Chan)
	case *ir.Select:
		l.selection(instr)
	case *ir.TypeAssert:
		l.values[instr] = l.value(instr.X)
	case *ir.TypeSwitch:
		l.values[instr] = l.value(instr.Tag)
	case *ir.BinOp:
		l.product(instr)
	case *ir.ConstantSwitch:
		l.cases(instr)
	case *ir.BlankStore:
	case ir.Value:
		if variadic(instr) == nil && !l.address(instr) && !l.producer(instr) {
			l.escapeOperands(instr.(ir.Instruction))
		}
	default:
		l.escapeOperands(instr)
	}
}

// address lowers the instructions that name or read a place, and reports whether v is one.
func (l *lowerer) address(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.Alloc:
		if l.types.of(v.Type()).matters {
			l.define(v, &Node{Op: Alloc})
		}
	case *ir.FieldAddr:
		l.values[v] = l.field(l.value(v.X), v.X.Type(), v.Field, v.Source())
	case *ir.Field:
		l.load(v, l.field(l.value(v.X), v.X.Type(), v.Field, v.Source()))
	case *ir.Load:
		if global, ok := v.X.(*ir.Global); ok && model.IsError(v.Type()) {
			l.sentinel(global, v.Source())
		} else if l.listedVariable(v) == nil {
			l.load(v, l.value(v.X))
		}
	default:
		return false
	}
	return true
}

func (l *lowerer) load(v ir.Value, address *Node) {
	if address != nil {
		l.define(v, &Node{Op: Load, Args: []*Node{address}})
	}
}

// producer lowers the other values that are followed, and reports whether v is one.
func (l *lowerer) producer(v ir.Value) bool {
	if !l.types.of(v.Type()).matters {
		return l.boxedAway(v)
	}
	switch v := v.(type) {
	case *ir.Phi:
		l.define(v, &Node{Op: Phi})
	case *ir.MakeChan:
		l.define(v, &Node{Op: MakeChan})
	case *ir.Slice:
		return l.list(v)
	case *ir.MakeClosure:
		l.makeClosure(v)
	case *ir.MakeInterface:
		l.box(v)
	case *ir.ChangeInterface:
		l.values[v] = l.value(v.X)
	case *ir.ChangeType:
		if KindOf(v.Type()) == Done && KindOf(v.X.Type()) == Chan {
			l.define(v, &Node{Op: Narrow, Args: []*Node{l.value(v.X)}})
		} else {
			l.values[v] = l.value(v.X)
		}
		if entry := l.entryType(v.Type()); entry != (model.Effects{}) {
			l.add(&Node{Op: Register, Effects: entry, Args: []*Node{l.values[v]}}, v.Source())
		}
	case *ir.Extract:
		l.extract(v)
	case *ir.CompositeValue:
		if _, inPlace := storedInPlace(v); !inPlace && KindOf(v.Type()) == Struct {
			l.fill(l.define(v, &Node{Op: Alloc}), v)
		}
		return KindOf(v.Type()) == Struct
	default:
		return false
	}
	return true
}

// list lowers a literal such as []os.Signal{os.Interrupt}, and reports whether v is one.
func (l *lowerer) list(v *ir.Slice) bool {
	array, _ := v.X.(*ir.Alloc)
	list, _ := v.Type().Underlying().(*types.Slice)
	if array == nil || list == nil || array.Comment() != "slicelit" || model.TypeSymbol(list.Elem()) != model.OSSignal && !model.IsBackoffPart(model.TypeSymbol(list.Elem())) {
		return false
	}
	for _, user := range *array.Referrers() {
		if store, ok := user.(*ir.Store); ok {
			if elements, ok := store.Val.(*ir.CompositeValue); ok {
				l.define(v, &Node{Op: List, Args: convert(elements.Values, l.value)})
				return true
			}
		}
	}
	return false
}

func (l *lowerer) box(v *ir.MakeInterface) {
	concrete := l.types.of(v.X.Type())
	methods, _ := v.Type().Underlying().(*types.Interface)
	l.noteImplementation(v.X.Type(), methods)
	if concrete.matters || !methods.Empty() {
		box := &Node{Op: Box, Name: concrete.name, Args: []*Node{l.value(v.X)}}
		for method := range methods.Methods() {
			if l.view.Owns(box.Name) {
				box.Methods += model.Symbol(" " + method.Name() + " ")
			}
		}
		box.Effects = l.entryType(v.Type())
		l.define(v, box)
	}
}

// boxedAway notes that one of the user's values goes into an interface that is not followed, such
// as io.Writer, through which its methods can still be called.
func (l *lowerer) boxedAway(v ir.Value) bool {
	boxed, ok := v.(*ir.MakeInterface)
	if !ok || l.values[boxed.X] == nil || !l.view.Owns(l.types.of(boxed.X.Type()).name) {
		return false
	}
	l.box(boxed)
	l.escape(boxed)
	delete(l.values, boxed)
	return true
}

func (l *lowerer) extract(v *ir.Extract) {
	switch tuple := l.values[v.Tuple]; v.Tuple.(type) {
	case *ir.Call:
		if tuple != nil && len(*v.Referrers()) > 0 {
			l.values[v] = l.typed(&Node{Op: Result, Int: int64(v.Index), Args: []*Node{tuple}}, v.Type(), l.syntax[tuple])
		}
	case *ir.TypeAssert, *ir.TypeSwitch:
		l.values[v] = tuple
	}
}

func (l *lowerer) store(store *ir.Store) {
	if variadic(store.Addr) != nil {
		return
	}
	address := l.value(store.Addr)
	if global, ok := store.Addr.(*ir.Global); ok && address == nil && isNumber(store.Val.Type()) {
		address = l.global(global)
	}
	if literal, inPlace := storedInPlace(store.Val); inPlace {
		l.fill(address, literal)
	} else if address != nil {
		l.add(&Node{Op: Store, Args: []*Node{address, l.stored(store.Val)}}, store.Source())
	} else {
		l.escape(store.Val)
	}
}

func (l *lowerer) selection(choice *ir.Select) {
	var channels []ir.Value
	for _, state := range choice.States {
		channels = append(channels, state.Chan)
		if state.Send != nil {
			l.effect(Send, choice, state.Chan)
			l.escape(state.Send)
		}
	}
	if l.selected = l.effect(Receive, choice, channels...); !choice.Blocking {
		l.selected.Int = 1
	}
}

func (l *lowerer) effect(op Op, instr ir.Instruction, operands ...ir.Value) *Node {
	return l.add(&Node{Op: op, Args: convert(operands, l.value)}, instr.Source())
}

func (l *lowerer) escapeOperands(instr ir.Instruction) {
	for _, operand := range instr.Operands(nil) {
		l.escape(*operand)
	}
}

func (l *lowerer) escape(v ir.Value) {
	if _, ok := v.(*ir.Function); ok || l.values[v] != nil {
		l.add(&Node{Op: Escape, Args: []*Node{l.value(v)}}, v.Source())
	}
}

package flatir

import (
	"go/token"
	"go/types"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func (l *lowerer) value(v ir.Value) {
	if _, sliced := v.(*ir.Slice); !sliced && isLiteralArray(v) {
		return
	}
	switch v := v.(type) {
	case *ir.Alloc:
		l.emit(Alloc).Name = objectType(v.Type())
	case *ir.FieldAddr:
		l.field(FieldAddr, v.X, v.Field).Name = objectType(v.Type())
	case *ir.Field:
		l.field(Field, v.X, v.Field)
	case *ir.IndexAddr:
		l.emit(IndexAddr, v.X, v.Index)
	case *ir.Load:
		l.load(v)
	case *ir.CompositeValue:
		l.composite(v)
	case *ir.MakeClosure:
		fn := v.Fn.(*ir.Function)
		instr := l.emit(Closure, v.Bindings...)
		if instr.Name = nameOf(fn); fn.Parent() == nil {
			instr.N = 1
		}
	case *ir.MakeInterface:
		if class := l.typeOf(v.X.Type()).Class; class == Holder || class == Error || model.IsError(v.Type()) {
			l.emit(Box, v.X).Name = model.TypeSymbol(v.X.Type())
		} else {
			l.emit(Copy, v.X)
		}
	case *ir.ChangeInterface, *ir.ChangeType, *ir.Convert, *ir.MultiConvert:
		l.emit(Copy, operands(l.from)...)
	case *ir.Slice:
		l.slice(v)
	case *ir.MakeSlice:
		if l.isZero(l.reg(v.Len)) {
			l.emit(List)
		} else {
			l.emit(Derive)
		}
	case *ir.Extract:
		l.emit(Extract, v.Tuple).N = int32(v.Index)
	case *ir.BinOp:
		l.emit(Binary, v.X, v.Y).N = int32(v.Op)
	case *ir.UnOp:
		if v.Op == token.NOT {
			l.emit(Not, v.X)
		} else {
			l.emit(Derive, v.X)
		}
	case *ir.TypeAssert:
		instr := l.emit(Assert, v.X)
		if instr.Types = []Type{l.asserted(v.AssertedType)}; v.CommaOk {
			instr.N = 1
		}
	case *ir.TypeSwitch:
		instr := l.emit(TypeSwitch, v.Tag)
		for _, t := range v.Conds {
			instr.Types = append(instr.Types, l.asserted(t))
		}
	default:
		l.emit(Derive, operands(l.from)...)
	}
}

// isLiteralArray reports whether v is, or points into, the array behind a slice literal or variadic arguments.
func isLiteralArray(v ir.Value) bool {
	if element, ok := v.(*ir.IndexAddr); ok {
		v = element.X
	}
	array, ok := v.(*ir.Alloc)
	return ok && (array.Comment() == "varargs" || array.Comment() == "slicelit")
}

// objectType names the API object that a pointer of the type points to, or is empty.
func objectType(pointer types.Type) model.Symbol {
	if p, ok := pointer.Underlying().(*types.Pointer); ok && model.HoldsMetadata(p.Elem()) {
		return model.TypeSymbol(p.Elem())
	}
	return ""
}

// Anything stands in Type.Name for the empty interface, to which every assertion holds.
const Anything model.Symbol = "any"

func (l *lowerer) asserted(t types.Type) Type {
	asserted := l.typeOf(t)
	_, generic := t.(*types.TypeParam)
	switch methods, isInterface := t.Underlying().(*types.Interface); {
	case isInterface && methods.Empty() && !generic:
		asserted.Name = Anything
	case !isInterface:
		asserted.Name = model.TypeSymbol(t)
	}
	if _, pointer := t.Underlying().(*types.Pointer); pointer && asserted.Name == model.Tombstone {
		asserted.Name = "*" + model.Tombstone
	}
	return asserted
}

var members = map[string]Member{"DeletionTimestamp": Timestamp, "Finalizers": Finalizers, "Name": Name, "Namespace": Namespace, "Items": Items}

// MemberOf returns the member that a field's name, or its getter's, stands for.
func MemberOf(name string) Member { return members[strings.TrimPrefix(name, "Get")] }

func (l *lowerer) field(op Op, holder ir.Value, index int) *Instr {
	instr := l.emit(op, holder)
	instr.N = int32(index)
	switch field := buildir.FieldOf(holder.Type(), index); {
	case field == nil:
	case field.Embedded():
		instr.Field = Embedded
	case field.Name() == "Items", model.IsMetadata(field, field.Name()), model.TypeSymbol(holder.Type()) == model.ObjectKey, model.TypeSymbol(holder.Type()) == model.ObjectName:
		instr.Field = members[field.Name()]
	}
	return instr
}

func (l *lowerer) load(v *ir.Load) {
	if global, ok := v.X.(*ir.Global); ok && global.Object() != nil {
		stores := l.code.Stores(global)
		if l.typeOf(v.Type()).Class == Error {
			l.emit(Copy).Args = []Reg{l.constant(Const{Kind: Sentinel, Text: string(model.SymbolOf(global.Object()))})}
			return
		}
		if len(stores) == 1 && isFunction(stores[0].Val) {
			l.emit(Copy, stores[0].Val)
			return
		}
	}
	instr := l.emit(Load, v.X)
	if field, ok := v.X.(*ir.FieldAddr); ok && instr.Type.Class == Client {
		instr.Name = model.TypeSymbol(field.X.Type()) + "." + model.Symbol(buildir.FieldOf(field.X.Type(), field.Field).Name())
	}
}

func isFunction(v ir.Value) bool {
	_, ok := v.(*ir.Function)
	return ok
}

func (l *lowerer) composite(v *ir.CompositeValue) {
	switch _, isStruct := v.Type().Underlying().(*types.Struct); {
	case !isStruct:
		l.emit(List, v.Values...)
	case model.TypeSymbol(v.Type()).Under("k8s.io/api") && !model.HoldsMetadata(v.Type()):
		l.emit(Derive) // part of a manifest
	default:
		l.emit(Struct, v.Values...)
	}
}

func (l *lowerer) slice(v *ir.Slice) {
	switch {
	case isLiteralArray(v.X):
		l.emit(List, buildir.Elements(v)...)
	case v.High != nil && l.isZero(l.reg(v.High)):
		l.emit(List)
	default:
		l.emit(Derive, v.X)
	}
}

func (l *lowerer) call(op Op, instruction ir.CallInstruction) {
	call, common := l.code.At(instruction), instruction.Common()
	if builtin, ok := common.Value.(*ir.Builtin); ok {
		l.builtin(builtin.Name(), common.Args)
		return
	}
	callee := &Callee{
		Name: call.Symbol, Fits: l.fitting(call), Virtual: common.IsInvoke(), Own: call.Symbol != "" && l.view.Owns(call.Symbol),
		Verb: call.Verb, Does: l.code.Runs(call), Role: model.ObjectCallOf(call.Symbol),
		Cleans: l.code.CleansOutside(call), Results: l.results(common.Signature()),
	}
	if callee.Verb == model.None && call.Callee != nil {
		callee.Verb = model.ListerVerb(call.Callee)
	}
	callee.Changes = callee.Does.Meets(model.Changing) || callee.Does.Has(model.CallsOut, model.Releases)
	row := model.Of(call.Symbol)
	if row.Has(model.Logs, model.Records) && row.OnError() == model.None && len(call.Passed) == 0 || len(callee.Results) == 0 && !callee.Own && callee.Does == model.SetOf(model.Logs) {
		if op == Call {
			l.emit(Derive)
		}
		return
	}
	args := call.Args
	if _, static := common.Value.(*ir.Function); !static && !callee.Virtual && (call.Callee == nil || callee.Own) {
		callee.Dynamic, args = true, append([]ir.Value{common.Value}, common.Args...)
	}
	if body := call.Body(); body != nil {
		callee.Name, callee.Own = nameOf(body), true
	}
	l.emit(op, args...).Callee = callee
}

func (l *lowerer) builtin(name string, args []ir.Value) {
	switch name {
	case "len":
		l.emit(Len, args...)
	case "append":
		l.emit(Append, args...)
	case "delete", "clear", "close", "copy":
		l.emit(Escape, args...)
	default:
		l.emit(Derive, args...)
	}
}

package mir

import (
	"go/ast"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func (l *lowerer) call(instr ir.CallInstruction) {
	if l.appendedOptions(instr) {
		return
	}
	syntax := buildir.CallExpr(instr)
	n, args := l.callee(instr.Common())
	if n == nil || syntax == nil && isInitializer(instr.Parent()) {
		return
	}
	switch instr.(type) {
	case *ir.Go:
		n.Op = Go
	case *ir.Defer:
		n.Op = Defer
	default:
		n.Op = Call
	}
	n.Args = convert(spread(args), l.argument)
	var at ast.Node = syntax
	if syntax == nil {
		at = instr.Source()
	}
	l.lowered[instr] = l.add(n, at)
	if v := instr.Value(); v != nil {
		if _, several := v.Type().(*types.Tuple); several {
			l.values[v] = n
		} else if l.types.of(v.Type()).matters {
			l.values[v] = l.typed(&Node{Op: Result, Args: []*Node{n}}, v.Type(), at)
		}
	}
}

// argument is value, but drops a string or number that is only printed.
func (l *lowerer) argument(v ir.Value) *Node {
	if _, boxed := v.(*ir.MakeInterface); boxed {
		return l.values[v]
	}
	return l.value(v)
}

// callee returns a node that names what is called, and the arguments. It returns nil for a call
// that cannot matter.
func (l *lowerer) callee(call *ir.CallCommon) (*Node, []ir.Value) {
	withValue := append([]ir.Value{call.Value}, call.Args...)
	if call.IsInvoke() {
		return l.ifItMatters(l.named(call.Method), call.Method, withValue), withValue
	}
	switch fn := call.Value.(type) {
	case *ir.Builtin:
		return l.builtin(fn, call.Args), call.Args
	case *ir.Function:
		return l.ifItMatters(l.closure(fn), fn.Object(), call.Args), call.Args
	case *ir.Load:
		if variable := l.listedVariable(fn); variable != nil {
			return l.named(variable), call.Args
		}
	}
	return &Node{}, withValue
}

func (l *lowerer) builtin(fn *ir.Builtin, args []ir.Value) *Node {
	switch fn.Name() {
	case "close":
		return &Node{Name: model.Close, Effects: model.Of(model.Close)}
	case "append", "copy", "panic":
		for _, arg := range spread(args) {
			l.escape(arg)
		}
	}
	return nil
}

// ifItMatters drops a library call that takes and gives nothing that is followed.
func (l *lowerer) ifItMatters(n *Node, callee types.Object, args []ir.Value) *Node {
	fn, declared := callee.(*types.Func)
	if !declared || n.Effects.Meets(model.Lifecycle) || n.Does(model.Sleeps, model.SendsHTTP) || fn.Pkg() != nil && l.view.Owns(n.Name) {
		return n
	}
	for result := range fn.Signature().Results().Variables() {
		if l.types.of(result.Type()).matters {
			return n
		}
	}
	if slices.ContainsFunc(spread(args), l.argumentMatters) {
		return n
	}
	return nil
}

func (l *lowerer) argumentMatters(v ir.Value) bool {
	switch v.(type) {
	case *ir.MakeInterface, *ir.FieldAddr:
		return l.values[v] != nil
	}
	return !isNil(v) && l.types.of(v.Type()).matters
}

package waits

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"time"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// plainWaits returns the waits that take no context, and the uses of imported code that waits.
func (s search) plainWaits() []Wait {
	var found []Wait
	for _, fn := range s.Funcs {
		if s.IsTestCode(fn) {
			continue
		}
		for _, call := range s.In(fn) {
			wait := Wait{Call: call, Waiting: waitingOf(call), holder: fn}
			if (s.isUninterruptible(call, wait.Waiting) || s.waitsInside(&wait)) && call.Syntax() != nil {
				found = append(found, wait)
			}
		}
	}
	return found
}

// waitingOf takes a timer that is awaited on the spot, with nothing beside it, for a sleep.
func waitingOf(call *callgraph.Site) model.Effect {
	waiting := model.Of(call.Symbol).Waiting()
	if timer := call.Value(); waiting == model.Times && timer != nil && len(*timer.Referrers()) == 1 {
		if wait, alone := (*timer.Referrers())[0].(*ir.Recv); alone && wait.ID() == call.ID()+1 {
			return model.Sleeps
		}
	}
	return waiting
}

// waitsInside reports whether an imported callee waits, or an imported Runnable that the call adds to a manager.
func (s search) waitsInside(wait *Wait) bool {
	callee := wait.Call.Callee
	if args := wait.Call.Args; len(args) == 2 && model.IsRunnableType(args[1].Type()) {
		callee, wait.entry = buildir.MethodOf(buildir.Bare(args[1]).Type(), "Start"), callgraph.Runs
	}
	fn, ok := callee.(*types.Func)
	var fact holds
	if !ok || fn.Pkg() == nil || fn.Pkg() == s.pass.Pkg || !s.pass.ImportObjectFact(fn.Origin(), &fact) {
		return false
	}
	wait.Waiting, wait.Inside = fact.Waiting, fact.Inside
	return true
}

func (s search) isUninterruptible(call *callgraph.Site, waiting model.Effect) bool {
	if waiting != model.None && len(call.Passed) > 0 && s.givesUpWithContext(call.Passed[0]) {
		return false
	}
	switch waiting {
	case model.Sleeps:
		pause, known := s.number(call.Args[0])
		repeated := buildir.InLoop(call.Block()) || buildir.IsLoopBody(call.Parent())
		return pause >= float64(time.Second) || repeated && (!known || !s.watchesContext(call)) && !s.isBrief(call)
	case model.Polls:
		return true
	case model.BacksOff, model.RetriesErrors:
		total, known := s.backoffTotal(call.Args[0])
		return total >= float64(time.Second) || !known && waiting == model.BacksOff
	case model.BacksOffBy:
		return len(call.Args) > 1 && s.lacksContext(call.Args[1])
	}
	return false
}

// number returns a constant, also one in a variable that is assigned once.
func (s search) number(v ir.Value) (float64, bool) {
	c, ok := s.definition(v).(*ir.Const)
	if !ok || c.Value == nil {
		return 0, ok
	}
	number, _ := constant.Float64Val(constant.ToFloat(c.Value))
	return number, true
}

// definition looks through a package variable that nothing but its declaration assigns.
func (s search) definition(v ir.Value) ir.Value {
	v = s.Source(v)
	if load, ok := v.(*ir.Load); ok {
		if global, ok := load.X.(*ir.Global); ok && len(s.Stores(global)) == 1 && s.Stores(global)[0].Parent().Name() == "init" {
			return s.Stores(global)[0].Val
		}
	}
	return v
}

// isBrief reports whether all the sleeps of a counted loop, doubling or not, add up to a moment.
func (s search) isBrief(sleep *callgraph.Site) bool {
	pause, factor := sleep.Args[0], 1.0
	if phi, ok := pause.(*ir.Phi); ok && len(phi.Edges) == 2 {
		pause, factor = phi.Edges[0], s.growth(phi)
	}
	first, known := s.number(pause)
	rounds := s.rounds(sleep.Block().SCC)
	return known && rounds*first*math.Pow(factor, rounds-1) < float64(100*time.Millisecond)
}

// growth returns the constant by which a loop multiplies a variable, or infinity if it does something else to it.
func (s search) growth(variable *ir.Phi) float64 {
	for _, use := range *variable.Referrers() {
		if product, ok := use.(*ir.BinOp); ok && product.Op == token.MUL {
			if factor, known := s.number(product.Y); known {
				return factor
			}
		}
	}
	return math.Inf(1)
}

// rounds returns the constant that a loop counts up to, or infinity.
func (s search) rounds(loop *ir.SCC) float64 {
	for _, block := range loop.Blocks {
		if branch, ok := block.Control().(*ir.If); ok && block.Succs[1].SCC != loop {
			if test, ok := branch.Cond.(*ir.BinOp); ok && test.Op == token.LSS && test.X.Type() == types.Typ[types.Int] {
				if limit, known := s.number(test.Y); known {
					return limit
				}
			}
		}
	}
	return math.Inf(1)
}

// watchesContext reports whether each round of the loop around a call asks if a context has ended.
func (s search) watchesContext(call *callgraph.Site) bool {
	return slices.ContainsFunc(s.In(call.Parent()), func(other *callgraph.Site) bool {
		return asksContext(other) && (other.Block().SCC == call.Block().SCC || buildir.IsLoopBody(call.Parent()))
	})
}

// givesUpWithContext reports whether the function that tells a poll or retry to go on asks, itself or
// through a helper, if a context has ended.
func (s search) givesUpWithContext(decide *ir.Function) bool {
	return slices.ContainsFunc(s.In(decide), func(call *callgraph.Site) bool {
		return asksContext(call) || call.Body() != nil && slices.ContainsFunc(s.In(call.Body()), asksContext)
	})
}

func asksContext(call *callgraph.Site) bool {
	return call.Symbol == model.Context+".Done" || call.Symbol == model.Context+".Err"
}

// backoffTotal adds up the pauses of a wait.Backoff, as far as a second.
func (s search) backoffTotal(v ir.Value) (total float64, known bool) {
	if isAdjusted(v) {
		return 0, false
	}
	var values []ir.Value
	switch backoff := s.definition(v).(type) {
	case *ir.Load:
		global, ok := backoff.X.(*ir.Global)
		return 0, ok && model.IsBriefBackoff(global.Object())
	case *ir.CompositeValue:
		values = backoff.Values
	default:
		return 0, false
	}
	fields := map[string]float64{}
	for i, value := range values {
		if fields[buildir.FieldOf(v.Type(), i).Name()], known = s.number(value); !known {
			return 0, false
		}
	}
	pause := fields["Duration"]
	for step := 1.0; step < fields["Steps"] && pause > 0 && total < float64(time.Second); step++ {
		total += max(pause, float64(time.Millisecond))
		pause *= max(fields["Factor"], 1)
	}
	return total, true
}

// isAdjusted reports whether a struct is read from a variable whose fields are used on their own.
func isAdjusted(v ir.Value) bool {
	load, ok := v.(*ir.Load)
	return ok && load.X.Referrers() != nil && slices.ContainsFunc(*load.X.Referrers(), func(use ir.Instruction) bool {
		_, field := use.(*ir.FieldAddr)
		return field
	})
}

// lacksContext reports whether a backoff library's policy or options are seen to hold no context.
func (s search) lacksContext(v ir.Value) bool {
	switch part := s.Source(v).(type) {
	case *ir.Const:
		return true
	case *ir.Slice:
		return !slices.ContainsFunc(buildir.Elements(part), func(option ir.Value) bool { return !s.lacksContext(option) })
	case *ir.Alloc:
		return model.IsBackoffPart(model.TypeSymbol(part.Type()))
	case *ir.Call:
		return model.IsBackoffPart(s.At(part).Symbol) && !slices.ContainsFunc(part.Call.Args, func(arg ir.Value) bool {
			return types.IsInterface(arg.Type()) && !s.lacksContext(arg)
		})
	}
	return false
}

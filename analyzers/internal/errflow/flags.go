package errflow

import (
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
)

// Flags tells what the bool results of a function may be, with a bit for each result. The zero value knows nothing.
type Flags struct{ mayBeTrue, mayBeFalse uint16 }

func (f Flags) with(other Flags) Flags {
	return Flags{f.mayBeTrue | other.mayBeTrue, f.mayBeFalse | other.mayBeFalse}
}

func (p *path) flagsOf(ret *ir.Return) Flags {
	var flags Flags
	for i, result := range ret.Results {
		if !types.Identical(result.Type().Underlying(), types.Typ[types.Bool]) {
			continue
		}
		known := p.eval(result).level
		if known != zero {
			flags.mayBeTrue |= 1 << i
		}
		if known != nonzero {
			flags.mayBeFalse |= 1 << i
		}
	}
	return flags
}

// FollowSuccess supposes that a call succeeds with some flags, such as a helper's "not yet done".
func (t *Tracer) FollowSuccess(call *callgraph.Site, flags Flags) Outcome {
	env := map[ir.Value]Value{}
	for i := range call.Common().Signature().Results().Len() {
		if result := call.Result(i); result != nil && (flags.mayBeTrue^flags.mayBeFalse)>>i&1 != 0 {
			env[result] = Value{level: levelOf(flags.mayBeTrue>>i&1 != 0)}
		}
	}
	return t.search(t.stateAfter(call, env), call, Success).Outcome
}

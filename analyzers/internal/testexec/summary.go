package testexec

import (
	"fmt"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

const (
	// maxCalls bounds the calls that one test, spec or hook runs. Past it the execution gives up, and says so.
	maxCalls = 20_000
	// unrolling is how often a function runs within itself before the rest of the recursion is summarised.
	unrolling = 2
)

// A callContext tells apart the calls of a function that may do different things.
type callContext struct {
	fn     *mir.Func
	outer  *frame
	passed *mir.Node // the first function that it is given
	args   string    // the ids of the older objects that it is given
}

// callOwn calls a function of the user's, or its summary.
func (m *interpreter) callOwn(fn *mir.Func, outer *frame, args []value, at *Trace) []value {
	if m.roles[fn] == outside || m.mode.may && m.roles[fn] == acts {
		return m.skip(fn, args)
	}
	recursion := callContext{fn: fn, passed: firstFunction(args)}
	if m.active[recursion] > unrolling || m.mode.may && m.isRepeat(fn, outer, args) {
		m.endReachable(args, map[*object]bool{})
		return m.skip(fn, args)
	}
	m.active[recursion]++
	results := m.enter(fn, outer, args, at)
	m.active[recursion]--
	return results
}

// skip is the summary of a call that is not run: it may wait, and may call the functions that it is given.
func (m *interpreter) skip(fn *mir.Func, args []value) []value {
	if m.noteUses(args); !m.mode.may {
		m.skipped[fn] = append(m.skipped[fn], m.lastID)
	}
	m.await()
	for _, arg := range args {
		if arg.has(cancelKind) || arg.has(funcKind) {
			m.escape(arg)
		}
	}
	return unknownResults
}

func firstFunction(args []value) *mir.Node {
	for _, arg := range args {
		if len(arg) > 0 && arg[0].kind == funcKind {
			return arg[0].node
		}
	}
	return nil
}

// isRepeat reports whether code that only may run has already made a like call. Such code only adds to
// the state, so another can add nothing but through the objects made since, which are summarised.
func (m *interpreter) isRepeat(fn *mir.Func, outer *frame, args []value) bool {
	like := callContext{fn: fn, passed: firstFunction(args)}
	if fn.Parent != nil && outer != nil && outer.defers < m.guess.since {
		like.outer = outer
	}
	var ids []int
	for _, arg := range args {
		for _, o := range arg.unboxed() {
			if o.id < m.guess.since && o.kind != libraryKind && o.kind != flagKind && o.kind != contextKind {
				ids = append(ids, o.id)
			}
		}
	}
	like.args = fmt.Sprint(ids)
	m.guess.made[like]++
	return m.guess.made[like] > repeats
}

// A guess is one outermost run of code that only may run.
type guess struct {
	since int
	made  map[callContext]int
}

// endReachable takes the cancels and channels in some structs for ended.
func (m *interpreter) endReachable(values []value, seen map[*object]bool) {
	for _, o := range slices.Concat(values...).unboxed() {
		switch {
		case o.kind == cancelKind, o.kind == channelKind:
			m.end(o.life, nil)
		case o.kind == cellKind && !seen[o] && (!m.mode.may || o.id > m.guess.since):
			seen[o] = true
			m.endReachable([]value{m.state.get(o.id), o.fields}, seen)
		}
	}
}

// resetBudget gives the next test, spec or hook its own allowance of calls.
func (m *interpreter) resetBudget() { m.calls = 0 }

// withinBudget counts a call, and gives up on the test at the first one too many.
func (m *interpreter) withinBudget(fn *mir.Func) bool {
	if m.calls++; m.calls <= maxCalls {
		return true
	}
	m.markUnknown("the test makes too many calls to follow")
	if m.calls == maxCalls+1 {
		for f := m.top; f != nil; f = f.caller {
			if f.fn.Unit == m.g.Unit {
				fn = f.fn
			}
		}
		m.abandoned = append(m.abandoned, fn)
	}
	return false
}

package errflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/limit"
)

const program = `
-- lib/lib.go --
package lib

import (
	"fmt"
	"log"
)

var kept error

func Tell(err error) { log.Print(err) }
func Keep(err error) bool { kept = err; return true }
func Wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("wrapped: %w", err)
}
func Thrice(try func() error) (err error) {
	for range 3 {
		if err = try(); err == nil {
			break
		}
	}
	return err
}
-- m.go --
package m

import (
	"errors"
	"log"
	"time"

	"example.com/m/lib"
)

var _, _, _, _ = errors.New, log.Print, lib.Tell, time.Now

type API interface {
	Fail() error
	Other() error
	Step()
	Commit()
	Printf(string, ...any)
	Note(string)
}
type job struct{ API }
type phase string
type verdict struct{ after time.Duration }

func (j job) try() error { return j.Fail() }
`

const (
	lost     = errflow.Succeeds
	returned = errflow.Signals
	escapes  = errflow.Succeeds | errflow.Escapes
)

// Each body makes one call of Fail.
var cases = map[string]struct {
	body string
	want errflow.Endings
}{
	"Dropped":          {`_ = a.Fail(); return nil`, lost},
	"Returned":         {`return a.Fail()`, returned},
	"Logged":           {`if err := a.Fail(); err != nil { log.Print(err) }; return nil`, lost},
	"LoggedByType":     {`if err := a.Fail(); err != nil { a.Printf("%v", err) }; return nil`, lost},
	"LoggedByImport":   {`lib.Tell(a.Fail()); return nil`, lost},
	"KeptByImport":     {`if lib.Keep(a.Fail()) { log.Print() }; return nil`, escapes},
	"ToldOutOfView":    {`if a.Fail() != nil { a.Note("again") }; return nil`, escapes},
	"WrappedByImport":  {`return lib.Wrap(a.Fail())`, returned},
	"AnotherError":     {`if a.Fail() != nil { return errors.New("no") }; return nil`, returned},
	"Shadowed":         {`var err error; if n > 0 { err := a.Fail(); log.Print(err) }; return err`, lost},
	"LaterCallsPass":   {`_ = a.Fail(); return a.Other()`, lost},
	"FailsAnyway":      {`_ = a.Fail(); return errors.New("no")`, errflow.Fails},
	"InLiteral":        {`return errors.Join([]error{a.Fail(), a.Other()}...)`, returned},
	"InNamedLiteral":   {`errs := []error{lib.Wrap(a.Fail()), a.Other()}; if err := errors.Join(errs...); err != nil { return err }; return nil`, returned},
	"ByFlag":           {`bad := false; if a.Fail() != nil { bad = true }; if bad { return errors.New("no") }; return nil`, returned},
	"ByPhaseIf":        {`p := phase("a"); if a.Fail() != nil { p = "b" }; if p == "b" { return errors.New("no") }; return nil`, returned | lost},
	"ByPhaseSwitch":    {`p := phase("a"); if a.Fail() != nil { p = "b" }; switch p { case "b": return errors.New("no"); default: return nil }`, returned | lost},
	"ByCountSwitch":    {`var errs []error; if err := a.Fail(); err != nil { errs = append(errs, err) }; switch len(errs) { case 0: return nil }; return errs[0]`, returned},
	"RetryLost":        {`_ = lib.Thrice(func() error { return a.Fail() }); return nil`, lost},
	"RetryReturned":    {`return lib.Thrice(func() error { return a.Fail() })`, returned},
	"Panics":           {`if err := a.Fail(); err != nil { panic(err) }; return nil`, errflow.Escapes},
	"DeadPanic":        {`const debug = false; if err := a.Fail(); debug && err != nil { panic(err) }; return nil`, lost},
	"ReadByDefer":      {`var err error; defer func() { lib.Keep(err) }(); err = a.Fail(); return nil`, escapes},
	"AfterCommit":      {`err := a.Fail(); a.Commit(); return err`, errflow.SignalsLate},
	"AfterRevocable":   {`err := a.Fail(); a.Step(); return err`, returned},
	"ManyFlags":        {manyFlags(40), returned | lost},
	"ManyFlagsAndLost": {strings.ReplaceAll(manyFlags(40), `return errors.New("no")`, `log.Print()`), lost},
}

// manyFlags reaches its last statement in 2ⁿ states, unless they are joined.
func manyFlags(n int) string {
	var sets, tests strings.Builder
	for i := range n {
		fmt.Fprintf(&sets, "var f%d bool; if n == %d { f%d = err != nil }\n", i, i, i)
		fmt.Fprintf(&tests, "if f%d { return errors.New(\"no\") }\n", i)
	}
	return "err := a.Fail()\n" + sets.String() + tests.String() + "return nil"
}

func marks(flow *errflow.Summaries) func(ir.Instruction) errflow.Mark {
	return func(instruction ir.Instruction) errflow.Mark {
		if call := flow.At(instruction); call != nil {
			return map[string]errflow.Mark{"Step": errflow.Opaque | errflow.Proceeds, "Commit": errflow.Opaque | errflow.Commits}[call.Name()]
		}
		return 0
	}
}

// failing runs a program, and calls inspect for each call of Fail with the name of its declared function.
func failing(t *testing.T, more string, inspect func(string, *errflow.Tracer, *callgraph.Site)) (gaveUp []string) {
	t.Helper()
	enginetest.Run(t, program+more, func(pass *analysis.Pass) {
		flow := errflow.Of(pass)
		tracer := flow.NewTracer(pass, marks(flow))
		for call := range flow.AllCalls {
			if name, _, _ := strings.Cut(call.Parent().Name(), "$"); call.Name() == "Fail" {
				inspect(name, tracer, call)
			}
		}
		reporting := *pass
		reporting.Report = func(d analysis.Diagnostic) { gaveUp = append(gaveUp, d.Message) }
		limit.Report(&reporting)
	}, errflow.Analyzer, limit.Analyzer)
	return gaveUp
}

func TestEndings(t *testing.T) {
	var funcs strings.Builder
	for name, c := range cases {
		fmt.Fprintf(&funcs, "func %s(a API, n int) error { %s }\n", name, c.body)
	}
	seen := 0
	gaveUp := failing(t, funcs.String(), func(name string, tracer *errflow.Tracer, call *callgraph.Site) {
		c, ok := cases[name]
		if !ok {
			return
		}
		seen++
		const ofTheError = errflow.ReturnsOther | errflow.ReturnsUnsure
		if got := tracer.Follow(call, errflow.Failure).Endings &^ ofTheError; got != c.want {
			t.Errorf("%s: got endings %07b, want %07b", name, got, c.want)
		}
	})
	if seen != len(cases) || len(gaveUp) > 0 {
		t.Errorf("followed %d of %d calls, and gave up at %q", seen, len(cases), gaveUp)
	}
}

func TestResultsOfTheProjectsOwn(t *testing.T) {
	want := map[string]errflow.Endings{
		"again": errflow.Requeues, "done": lost, "Delayed": errflow.Requeues, "Count": lost, "try": lost,
	}
	failing(t, `
func again(a API) bool { _ = a.Fail(); return true }
func done(a API) bool { _ = a.Fail(); return true }
func Callers(a API) error {
	if done(a) { log.Print() }
	if again(a) { return errors.New("not yet") }
	return nil
}
func Delayed(a API) verdict { _ = a.Fail(); return verdict{time.Second} }
func Count(a API) int { _ = a.Fail(); return 1 }
func MethodValue(a API) { _ = lib.Thrice(job{a}.try) }
`, func(name string, tracer *errflow.Tracer, call *callgraph.Site) {
		if got := tracer.Follow(call, errflow.Failure).Endings; got != want[name] {
			t.Errorf("%s: got endings %07b, want %07b", name, got, want[name])
		}
		delete(want, name)
	})
	if len(want) > 0 {
		t.Errorf("not followed: %v", want)
	}
}

func TestTraceAndStep(t *testing.T) {
	var calls []string
	failing(t, `
func F(a API) error {
	if a.Fail() != nil { a.Printf("") } else { a.Note("") }
	a.Step()
	return nil
}
`, func(name string, tracer *errflow.Tracer, call *callgraph.Site) {
		if name != "F" {
			return
		}
		for instruction := range tracer.Trace(call, errflow.Failure) {
			if later := tracer.At(instruction); later != nil {
				calls = append(calls, later.Name())
			}
		}
		calls = append(calls, tracer.At(tracer.Follow(call, errflow.Failure).Step).Name())
	})
	if want := []string{"Printf", "Step", "Step"}; !slices.Equal(calls, want) {
		t.Errorf("got the trace and then the step %q, want %q", calls, want)
	}
}

// Each case of a switch on the failure is a path of its own, and all of them get to one statement.
func TestTheLimitSpeaks(t *testing.T) {
	var cases strings.Builder
	for i := range 1100 {
		fmt.Fprintf(&cases, "case %d: log.Print()\n", i+1)
	}
	gaveUp := failing(t, "func Huge(a API) error {\nswitch len(a.Fail().Error()) {\ncase -1: return nil\n"+cases.String()+"}\nlog.Print()\nreturn nil\n}",
		func(_ string, tracer *errflow.Tracer, call *callgraph.Site) { tracer.Follow(call, errflow.Failure) })
	if len(gaveUp) != 1 || !strings.Contains(gaveUp[0], "Huge") {
		t.Errorf("got %q, want one message that names the function", gaveUp)
	}
}

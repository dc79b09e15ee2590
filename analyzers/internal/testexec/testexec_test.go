package testexec

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

// These tests are of the order alone: when each context ends. Managers, environments and Ginkgo take
// Kubernetes to load, and are left to the rules' fixtures.
const preamble = `
-- m_test.go --
package m

import (
	"context"
	"testing"
)

func derive() (context.Context, context.CancelFunc) { return context.WithCancel(context.Background()) }

var _ testing.TB
`

// inspect executes a program's tests with every function in the slice.
func inspect(t *testing.T, program string, look func(*interpreter)) {
	t.Helper()
	looked := false
	enginetest.Run(t, preamble+program, func(pass *analysis.Pass) {
		for _, g := range callgraph.Of(pass) {
			if !g.Unit.Test {
				continue
			}
			roles := map[*mir.Func]role{}
			for _, fn := range g.Unit.Funcs() {
				roles[fn] = ends
			}
			m := newInterpreter(pass, g, roles)
			m.run()
			look(m)
			looked = true
		}
	}, callgraph.Analyzer)
	if !looked {
		t.Fatal("the program has no tests")
	}
}

// endings names the contexts, a for the first that was made, in the order of their cancels. After a
// space come those that only may have ended.
func endings(m *interpreter) string {
	sure, possible := make([]string, m.lastID+1), ""
	for i, l := range m.lifetimes {
		if name := string(rune('a' + i)); len(l.Cancels) > 0 {
			sure[l.cancelledAt] = name
		} else if m.final.ended(value{l.view}) {
			possible += name
		}
	}
	return strings.TrimSpace(strings.Join(sure, "") + " " + possible)
}

func TestOrderOfCancels(t *testing.T) {
	const three = "_, a := derive(); _, b := derive(); _, c := derive(); _, _, _ = a, b, c\n"
	test := func(body string) string { return "func TestX(t *testing.T) {\n" + three + body + "\n}\n" }
	for name, c := range map[string]struct{ program, want string }{
		"body, defers, cleanups":   {test("t.Cleanup(a); defer b(); c()"), "cba"},
		"last in, first out":       {test("t.Cleanup(a); t.Cleanup(b); t.Cleanup(c)"), "cba"},
		"a subtest's own cleanups": {test(`t.Run("", func(t *testing.T) { t.Cleanup(b) }); a(); c()`), "bac"},
		"the parent's t":           {test(`t.Run("", func(*testing.T) { t.Cleanup(b) }); a(); c()`), "acb"},
		"no error happens":         {test("if t.Context().Err() != nil { a() }; b(); c()"), "bc d"},
		"a map hides a cancel":     {test(`m := map[int]func(){}; m[0] = b; a(); c()`), "ac b"},
		"two values of one type":   {"type rig struct{ end func() }\n" + test("x, y := &rig{a}, &rig{b}; y.end(); c(); x.end()"), "bca"},
		"a promoted method": {"type base struct{ end func() }\nfunc (b *base) Close() { b.end() }\ntype rig struct{ base }\n" +
			test("r := &rig{}; r.end = b; var i interface{ Close() } = r; i.Close(); a(); c()"), "bac"},
		"deep recursion is summarised": {"type list struct{ end func(); next *list }\nfunc walk(l *list) { if l != nil { walk(l.next); l.end() } }\n" +
			test("walk(&list{a, &list{a, &list{b, &list{c, nil}}}})"), "ba c"},
		"nesting is no recursion": {"func with(f func()) { f() }\n" +
			test("with(func() { with(func() { with(func() { with(func() { with(c) }) }) }) }); a(); b()"), "cab"},
		"TestMain comes last": {"var _, end = derive()\nfunc TestMain(m *testing.M) { m.Run(); end() }\n" + test("a(); b(); c()"), "bcda"},
		"Testenv is no test":  {"var _, end = derive()\nfunc Testenv(*testing.T) { end() }\nfunc Test_x(*testing.T) { _, b := derive(); b() }", "b"},
	} {
		t.Run(name, func(t *testing.T) {
			inspect(t, c.program, func(m *interpreter) {
				if got := endings(m); got != c.want {
					t.Errorf("got %q, want %q", got, c.want)
				}
			})
		})
	}
}

func TestTooManyCallsAbandonOnlyThatTest(t *testing.T) {
	program := "func TestHuge(*testing.T) { f0() }\nfunc TestSmall(*testing.T) { _, a := derive(); a() }\nfunc f16() {}\n"
	for i := range 16 {
		program += fmt.Sprintf("func f%d() { f%d(); f%[2]d() }\n", i, i+1)
	}
	inspect(t, program, func(m *interpreter) {
		if len(m.abandoned) != 1 || m.abandoned[0].Title() != "m.TestHuge" || endings(m) != "a" {
			t.Errorf("abandoned %d tests, and ended %q; want TestHuge, and a", len(m.abandoned), endings(m))
		}
	})
}

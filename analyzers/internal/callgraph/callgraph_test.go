package callgraph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func TestTargets(t *testing.T) {
	enginetest.Expect(t, `
-- m.go --
package main
import "example.com/m/lib"
type local struct{}
func (local) Drop() {}
func step() {}
func main() {
	var known lib.Store = local{}
	known.Drop() // => m.local.Drop
	bound := known.Drop
	bound() // => m.local.Drop
	value := step
	holder := struct{ run func() }{value}
	holder.run() // => m.step
	stores := map[int]lib.Store{}
	stores[0].Drop() // => ? lib.Disk.Drop m.local.Drop
}
-- lib/lib.go --
package lib
type Store interface{ Drop() }
type Disk struct{}
func (*Disk) Drop() {}
`, func(g *callgraph.Graph, call *mir.Node) string {
		var names []string
		for _, target := range g.Targets(call) {
			if target.Func == nil {
				names = append(names, "?")
			} else {
				names = append(names, target.Func.Title())
			}
		}
		slices.Sort(names)
		return strings.Join(names, " ")
	})
}

func TestOutwardLeavesAHelperByTheCallThatPassedTheCallback(t *testing.T) {
	enginetest.Expect(t, `package lib
func retry(do func()) { do() }
func work() {}
func First() {
	retry(func() {
		work() // => do(), retry((func() literal)), work()
	})
}
func Second() { retry(other) }
func other() {}`, func(g *callgraph.Graph, call *mir.Node) string {
		return enginetest.Describe(g, slices.Collect(g.Outward(call))...)
	})
}

func TestGates(t *testing.T) {
	enginetest.Expect(t, `
-- m.go --
package main
import "example.com/m/lib"
func main() {
	lib.Unrelated() // => lib.Outer(1), lib.Outer(2)
	lib.Outer(1)
	helper()
}
func helper() { lib.Outer(2) }
-- lib/lib.go --
package lib
import "time"
func Outer(int) { inner() }
func inner() { time.Sleep(1) }
func Unrelated() {}
`, func(g *callgraph.Graph, _ *mir.Node) string {
		return enginetest.Describe(g, g.Gates(g.Calls(model.Sleeps)[0].Call, nil)...)
	})
}

func TestANameAloneMakesNoEntryPoint(t *testing.T) {
	enginetest.Expect(t, `package lib
import "context"
type object struct{}
func (*object) GetObjectKind() {}
type T struct{}
func helper() {
	work() // => true
}
func work() {}
func (T) ReconcileKind(context.Context, *object) error { helper(); return nil }
func (T) Reconcile() error {
	work() // => false
	return nil
}`, func(g *callgraph.Graph, call *mir.Node) string {
		return fmt.Sprint(g.RolesAt(call, nil)&callgraph.Reconciles != 0)
	})
}

func TestSitesKeepACallbackWithItsCaller(t *testing.T) {
	var got []string
	enginetest.Run(t, `package lib
func each(do func()) { do() }
func step() {}
func Run() { each(step) }`, func(pass *analysis.Pass) {
		sites := callgraph.SitesOf(pass)
		for _, fn := range sites.Funcs {
			for _, site := range sites.In(fn) {
				got = append(got, fmt.Sprint(fn.Name(), " calls ", len(site.Bodies), " passes ", len(site.Passed)))
			}
		}
	}, callgraph.SitesAnalyzer)
	if want := []string{"each calls 0 passes 0", "Run calls 1 passes 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

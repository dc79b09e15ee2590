package valueflow_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

func origins(g *callgraph.Graph, call *mir.Node) string {
	var nodes []*mir.Node
	for _, origin := range g.Origins(call.Args[0], nil) {
		nodes = append(nodes, origin.Node)
	}
	return enginetest.Describe(g, nodes...)
}

func TestOriginsMatchCallsAndReturns(t *testing.T) {
	enginetest.Expect(t, `package main
import "context"
func use(context.Context) {}
func same(ctx context.Context) context.Context { return ctx }
var shared = context.Background()
func main() {
	use(same(context.Background())) // => context.Background()
	use(same(context.TODO()))       // => context.TODO()
	local := context.TODO()
	func() {
		use(local) // => context.TODO()
	}()
	shared = context.TODO()
	use(shared) // => context.Background(), context.TODO()
}`, origins)
}

const tasks = `package main
import "context"
type task struct{ ctx context.Context }
type pair struct{ first, second *task }
func newTask(ctx context.Context) *task { return &task{ctx: ctx} }
func (t *task) get() context.Context    { return t.ctx }
func (t *task) set(ctx context.Context) { t.ctx = ctx }
`

func TestOriginsTellObjectsApart(t *testing.T) {
	enginetest.Expect(t, tasks+`func use(context.Context) {}
func main() {
	a, b := task{ctx: context.Background()}, task{ctx: context.TODO()}
	use(a.ctx) // => context.Background()
	copied := b
	use(copied.get()) // => context.TODO()
	c, d := newTask(context.Background()), newTask(context.TODO())
	use(c.ctx)   // => context.Background()
	use(d.get()) // => context.TODO()
	both := pair{c, d}
	use(both.second.ctx) // => context.TODO()
	changed := &task{ctx: context.Background()}
	changed.set(context.WithoutCancel(nil))
	use(changed.ctx) // => context.Background(), context.WithoutCancel(nil)
	hidden := map[int]*task{}
	use(hidden[0].ctx) // => context.Background(), context.TODO(), context.WithoutCancel(nil)
}`, origins)
}

func TestUsesTellObjectsApart(t *testing.T) {
	enginetest.Expect(t, tasks+`func main() {
	a := newTask(
		context.Background(), // => a.get().Done(), hidden[0].ctx.Deadline()
	)
	b := newTask(
		context.TODO(), // => b.ctx.Err(), hidden[0].ctx.Deadline()
	)
	a.get().Done()
	b.ctx.Err()
	hidden := map[int]*task{}
	hidden[0].ctx.Deadline()
}`, func(g *callgraph.Graph, call *mir.Node) string {
		var nodes []*mir.Node
		for _, use := range g.Uses(call.Result(0), nil) {
			nodes = append(nodes, use.Node)
		}
		return enginetest.Describe(g, nodes...)
	})
}

func TestUsesLeaveView(t *testing.T) {
	enginetest.Expect(t, `package lib
import "context"
var Exported, private context.Context
var list []context.Context
func Run() context.Context {
	private = context.TODO()  // => false
	Exported = context.TODO() // => true
	listed := context.TODO()  // => true
	list = append(list, listed)
	return context.TODO() // => true
}`, func(g *callgraph.Graph, call *mir.Node) string {
		return fmt.Sprint(slices.ContainsFunc(g.Uses(call.Result(0), nil), func(use valueflow.Use) bool { return use.Unseen }))
	})
}

func TestLeast(t *testing.T) {
	enginetest.Expect(t, `
-- m.go --
package main
import ("flag"; "time"; "example.com/m/lib")
var seconds, flagged = 3, time.Second
func pause(d time.Duration) {
	time.Sleep(d) // => 2s
}
func main() {
	flag.DurationVar(&flagged, "d", 0, "")
	time.Sleep(lib.Settle)                           // => 45s
	time.Sleep(time.Duration(seconds) * time.Second) // => 3s
	time.Sleep(flagged)                              // => unknown
	pause(2 * time.Second)
	pause(time.Minute)
}
-- lib/lib.go --
package lib
import "time"
var Settle = 45 * time.Second
`, func(g *callgraph.Graph, call *mir.Node) string {
		if least, known := g.Least(call.Args[0]); known {
			return time.Duration(least).String()
		}
		return "unknown"
	})
}

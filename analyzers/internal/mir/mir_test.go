package mir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func TestOrderWithinAFunction(t *testing.T) {
	enginetest.Expect(t, `package lib
func mark() {}
func other() {}
func Run(flag bool) {
	other() // => reaches precedes
	if flag {
		other() // => reaches
	}
	for flag {
		mark()
		other() // => reaches loop
	}
	other() // =>
}`, func(g *callgraph.Graph, call *mir.Node) string {
		mark := g.Named("example.com/m.mark")[0]
		var answers []string
		for _, answer := range []struct {
			holds bool
			word  string
		}{{mir.Reaches(call, mark), "reaches"}, {mir.Precedes(call, mark), "precedes"}, {mir.SameLoop(call, mark), "loop"}} {
			if answer.holds {
				answers = append(answers, answer.word)
			}
		}
		return strings.Join(answers, " ")
	})
}

// A unit reaches its importer as bytes, also through a package that only passes it on.
func TestImportedUnitsArriveWhole(t *testing.T) {
	enginetest.Expect(t, `
-- m.go --
package main
import ("example.com/m/middle"; _ "example.com/m/aside")
func main() {
	middle.Run() // => deep.go:4 in deep.Wait; its importer saw 2 units
}
-- aside/aside.go --
package aside
-- middle/middle.go --
package middle
import "example.com/m/deep"
func Run() { deep.Wait() }
-- deep/deep.go --
package deep
import "time"
func Wait() {
	time.Sleep(1)
}
`, func(g *callgraph.Graph, call *mir.Node) string {
		sleep := g.Calls(model.Sleeps)[0].Call
		return fmt.Sprintf("%s in %s; its importer saw %d units", sleep.Where(), sleep.Func().Title(), len(g.View.Of(g.Target(call).Func.Unit).Units))
	})
}

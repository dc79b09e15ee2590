package ruletest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/driver"
)

// TestSideBySide runs the analyzers of each package at the same time, as go vet and gopls do, and requires
// what the command finds by running one after the other. `make test-race` puts it under the race detector.
func TestSideBySide(t *testing.T) {
	type results struct{ inTurn, atOnce *driver.Result }
	prepare := func(t *testing.T, selected []*fixture) map[*fixture]results {
		byFixture := map[*fixture]results{}
		for _, batch := range batches(selected) {
			restore := setFlags(t, batch[0])
			run := func(rules ...*analysis.Analyzer) *driver.Result {
				config := configure(batch)
				config.Rules = rules
				result, err := driver.Run(config)
				check(t, err)
				return result
			}
			both := results{run(analyzers.All()...), run(sideBySide(analyzers.All()))}
			restore()
			for _, f := range batch {
				byFixture[f] = both
			}
		}
		return byFixture
	}
	forEach(t, allFixtures(t), prepare, func(t *testing.T, f *fixture, byFixture map[*fixture]results) {
		describe := func(result *driver.Result) string {
			lines := failures(result, f, nil)
			for _, found := range findingsIn(f, result) {
				lines = append(lines, fmt.Sprint(found.Place, found.Rule, found.Related, found.Fix))
			}
			return strings.Join(lines, "\n")
		}
		if inTurn, atOnce := describe(byFixture[f].inTurn), describe(byFixture[f].atOnce); inTurn != atOnce {
			t.Errorf("in turn:\n%s\nside by side:\n%s", inTurn, atOnce)
		}
	})
}

// sideBySide returns one analyzer that runs each of the rules, and of what they require, as soon as it can.
func sideBySide(rules []*analysis.Analyzer) *analysis.Analyzer {
	joint := &analysis.Analyzer{Name: "all", Doc: "run the rules side by side"}
	all := slices.Clone(rules)
	for i := 0; i < len(all); i++ {
		joint.FactTypes = append(joint.FactTypes, all[i].FactTypes...)
		for _, required := range all[i].Requires {
			if !slices.Contains(all, required) {
				all = append(all, required)
			}
		}
	}
	joint.Run = func(pass *analysis.Pass) (any, error) {
		var host sync.Mutex
		results := map[*analysis.Analyzer]func() (any, error){}
		for _, a := range all {
			results[a] = sync.OnceValues(func() (_ any, err error) {
				own := passFor(a, pass, &host)
				for _, required := range a.Requires {
					if own.ResultOf[required], err = results[required](); err != nil {
						return nil, err
					}
				}
				return a.Run(own)
			})
		}
		var group errgroup.Group
		for _, a := range all {
			group.Go(func() error {
				_, err := results[a]()
				return err
			})
		}
		return nil, group.Wait()
	}
	return joint
}

// passFor gives one analyzer its view of a pass that several share. The lock guards the host's state.
func passFor(a *analysis.Analyzer, shared *analysis.Pass, host *sync.Mutex) *analysis.Pass {
	isForeign := func(fact analysis.Fact) bool {
		return !slices.ContainsFunc(a.FactTypes, func(kind analysis.Fact) bool { return reflect.TypeOf(kind) == reflect.TypeOf(fact) })
	}
	own := *shared
	own.Analyzer, own.ResultOf = a, map[*analysis.Analyzer]any{}
	own.AllObjectFacts = func() []analysis.ObjectFact {
		return slices.DeleteFunc(shared.AllObjectFacts(), func(f analysis.ObjectFact) bool { return isForeign(f.Fact) })
	}
	own.AllPackageFacts = func() []analysis.PackageFact {
		return slices.DeleteFunc(shared.AllPackageFacts(), func(f analysis.PackageFact) bool { return isForeign(f.Fact) })
	}
	lock(host, &own.Report)
	lock(host, &own.ImportObjectFact)
	lock(host, &own.ExportObjectFact)
	lock(host, &own.ImportPackageFact)
	lock(host, &own.ExportPackageFact)
	lock(host, &own.AllObjectFacts)
	lock(host, &own.AllPackageFacts)
	return &own
}

// lock makes a function hold the mutex while it runs.
func lock[Func any](mutex *sync.Mutex, fn *Func) {
	unlocked := reflect.ValueOf(*fn)
	*fn = reflect.MakeFunc(unlocked.Type(), func(args []reflect.Value) []reflect.Value {
		mutex.Lock()
		defer mutex.Unlock()
		return unlocked.Call(args)
	}).Interface().(Func)
}

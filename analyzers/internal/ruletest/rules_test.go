package ruletest

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/fix"
)

var update = flag.Bool("update", false, "rewrite the .golden files of the fixtures that run")

// An outcome is what the rules made of a batch of fixtures.
type outcome struct {
	batch        []*fixture
	found        *driver.Result
	withoutTests *driver.Result // of the fixtures that have both tests and other files; nil if none has
	plan         *fix.Plan
}

// TestFixtures holds each rule's findings against the want comments of its fixtures, and what -fix
// makes of them against their .golden files.
func TestFixtures(t *testing.T) {
	forEach(t, allFixtures(t), analyseAll, func(t *testing.T, f *fixture, outcomes map[*fixture]*outcome) {
		o := outcomes[f]
		if texts := failures(o.found, f, o.batch); len(texts) > 0 {
			t.Fatal(strings.Join(texts, "\n"))
		}
		checkFindings(t, f, o.found, "")
		if o.withoutTests != nil {
			checkFindings(t, f, o.withoutTests, " (with -test=false)")
		}
		checkFixes(t, f, o.plan)
		checkReasons(t, f, o.found)
	})
}

func analyseAll(t *testing.T, fixtures []*fixture) map[*fixture]*outcome {
	outcomes := map[*fixture]*outcome{}
	for _, batch := range batches(fixtures) {
		o := analyseBatch(t, batch)
		for _, f := range batch {
			outcomes[f] = o
		}
	}
	return outcomes
}

func analyseBatch(t *testing.T, batch []*fixture) *outcome {
	defer setFlags(t, batch[0])()
	analyse := func(overlay map[string][]byte) (*driver.Result, error) {
		config := configure(batch)
		config.Overlay = overlay
		return driver.Run(config)
	}
	o := &outcome{batch: batch}
	var err error
	o.found, err = analyse(nil)
	check(t, err)
	o.plan, err = fix.Prepare(o.found, analyse)
	check(t, err)

	mixed := slices.DeleteFunc(slices.Clone(batch), func(f *fixture) bool {
		tests := len(f.files(t, "_test.go"))
		return tests == 0 || tests == len(f.files(t, ".go"))
	})
	if len(mixed) > 0 {
		config := configure(batch)
		config.Tests, config.Patterns = false, configure(mixed).Patterns
		o.withoutTests, err = driver.Run(config)
		check(t, err)
	}
	return o
}

func findingsIn(f *fixture, result *driver.Result) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(found finding.Finding) bool { return !f.holds(found.File) })
}

func checkFindings(t *testing.T, f *fixture, result *driver.Result, remark string) {
	var wants []want
	for _, file := range slices.Sorted(maps.Keys(result.Sources)) {
		if f.holds(file) {
			wants = append(wants, wantsIn(t, file, result.Sources[file])...)
		}
	}
	for _, fault := range mismatches(wants, findingsIn(f, result)) {
		t.Error(fault + remark)
	}
}

// checkReasons requires a fix or a reason of each finding, unless its rule has no fixes at all.
func checkReasons(t *testing.T, f *fixture, result *driver.Result) {
	for _, found := range findingsIn(f, result) {
		if silent := found.Fix == nil && found.NoFix == ""; silent != slices.Contains(withoutFixes, found.Rule) {
			t.Errorf("%s:%d: want a fix or the reason for none, in every rule but %v", found.File, found.Line, withoutFixes)
		}
	}
}

var withoutFixes = []string{"deletegate", "deletewait", "directive", "exitskips", "finalizerorder", "httptimeout", "jobpods", "watchtimeout"}

// checkFixes relies on the plan for type-checking: it refuses a fix that breaks the build.
func checkFixes(t *testing.T, f *fixture, plan *fix.Plan) {
	for _, refusal := range plan.Refused {
		if f.holds(refusal.File) {
			t.Errorf("%s:%d: the fix cannot be made: %s", refusal.File, refusal.Line, refusal.NoFix)
		}
	}
	stale := f.files(t, ".golden")
	for _, change := range plan.Changes {
		if !f.holds(change.File) {
			continue
		}
		name := change.File + ".golden"
		stale = slices.DeleteFunc(stale, func(other string) bool { return other == name })
		switch golden, err := os.ReadFile(name); {
		case bytes.Equal(golden, change.New):
		case *update:
			check(t, os.WriteFile(name, change.New, 0o644))
		case err != nil:
			t.Errorf("a fix has no golden file; -update writes it:\n%s", diff.Diff(change.File, change.Old, "fixed", change.New))
		default:
			t.Errorf("the fix differs from the golden file; -update rewrites it:\n%s", diff.Diff(name, golden, "fixed", change.New))
		}
	}
	for _, name := range stale {
		if *update {
			check(t, os.Remove(name))
		} else {
			t.Errorf("%s: no fix changes the file; -update removes this one", name)
		}
	}
}

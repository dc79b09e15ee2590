//go:build unix

// Package witness shows that reported code really fails, and that the fix really cures it. It runs
// each fixture as it is and after -fix, with real processes and a real API server. See `make test-apiserver`.
package witness

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
	"github.com/shutdownlint/shutdownlint/internal/bundle"
)

func (w witness) rule() string {
	rule, _, _ := strings.Cut(w.fixture, "/")
	return rule
}

func (w witness) file() string { return "witness/" + w.fixture }

// repeatsACostlyRun holds for a test, which starts its own API server twice, unless it is its rule's first.
func (w witness) repeatsACostlyRun() bool {
	isTest := func(other witness) bool {
		return other.rule() == w.rule() && strings.HasSuffix(other.fixture, "_test.go")
	}
	return isTest(w) && witnesses[slices.IndexFunc(witnesses, isTest)] != w
}

func TestEveryRuleHasAWitness(t *testing.T) {
	for _, rule := range analyzers.All() {
		// A bad directive does nothing at run time.
		if rule.Name != "directive" && !slices.ContainsFunc(witnesses, func(w witness) bool { return w.rule() == rule.Name }) {
			t.Errorf("%s has no witness", rule.Name)
		}
	}
}

func TestWitnesses(t *testing.T) {
	files := shell.Fixtures(t, "./witness/...")
	// A shutdown that works takes a second or two, and one that hangs a minute at least. The short wait
	// keeps hangs cheap, and the long one spares fixed code on a busy machine.
	broken := &tree{Shell: shell.Temp(t, files), patience: 10 * time.Second}
	fixed := &tree{Shell: shell.Temp(t, files), patience: 40 * time.Second}
	hasFix := map[string]bool{}
	for _, rule := range analyzers.All() {
		if slices.ContainsFunc(witnesses, func(w witness) bool { return w.rule() == rule.Name }) {
			lintAndFix(t, fixed.Shell, rule.Name, hasFix)
		}
	}
	for _, w := range witnesses {
		if cured, byHand := files[w.file()+".cured"]; byHand {
			fixed.Write(t, map[string]string{w.file(): cured})
			fixed.Run(t, shell.Repository(t, "bin/shutdownlint"), "-disable=all", "-enable="+w.rule(), "./"+path.Dir(w.file()))
			if _, reported := hasFix[w.file()]; reported {
				hasFix[w.file()] = true
			}
		}
	}
	broken.link(t)
	fixed.link(t)
	kubeconfig := startControlPlane(t, broken)

	for _, w := range witnesses {
		t.Run(w.fixture, func(t *testing.T) {
			t.Parallel()
			if fix, reported := hasFix[w.file()]; !reported || fix != (w.cure != "") {
				t.Fatalf("%s reports the file: %v; with a fix: %v", w.rule(), reported, fix)
			}
			if testing.Short() && w.repeatsACostlyRun() {
				t.Skip("left to make test-long")
			}
			expect(t, "before the fix", w.observe(t, broken, kubeconfig), w.harm, w.cure)
			if w.cure != "" {
				expect(t, "after the fix", w.observe(t, fixed, kubeconfig), w.cure, w.harm)
			}
		})
	}
}

// lintAndFix runs one rule alone on its fixtures, so that no other's fix can be the cure. It notes
// the files that are reported, and whether with a fix.
func lintAndFix(t *testing.T, module shell.Shell, rule string, hasFix map[string]bool) {
	t.Helper()
	args := []string{"-disable=all", "-enable=" + rule, "./witness/" + rule + "/..."}
	if rule == "resttimeout" {
		args = slices.Insert(args, 0, "-resttimeout.timeout=2s")
	}
	run := func(mode string) shell.Output {
		out, code := module.Try(t, shell.Repository(t, "bin/shutdownlint"), append([]string{mode}, args...)...)
		if code > 1 {
			t.Fatalf("shutdownlint %s: exit %d\n%s", mode, code, out.Stderr)
		}
		return out
	}
	var findings []struct {
		File string
		Fix  *struct{}
	}
	shell.Check(t, json.Unmarshal([]byte(run("-format=json").Stdout), &findings))
	for _, f := range findings {
		hasFix[f.File] = f.Fix != nil
	}
	run("-fix")
}

func expect(t *testing.T, when, seen, want, notWant string) {
	t.Helper()
	if !regexp.MustCompile(want).MatchString(seen) {
		t.Errorf("%s, `%s` did not show:\n%s", when, want, seen)
	} else if notWant != "" && regexp.MustCompile(notWant).MatchString(seen) {
		t.Errorf("%s, `%s` showed:\n%s", when, notWant, seen)
	}
}

// scenes is the program that drives the fixtures that are neither a program nor a test.
const scenes = "witness/internal/scenes"

var testName = regexp.MustCompile(`func (Test\w+)\(t \*testing\.T\)`)

// observe runs the fixture, and returns what it printed and how it ended.
func (w witness) observe(t *testing.T, source *tree, kubeconfig string) string {
	t.Helper()
	p := newProcess(t, kubeconfig, source.patience)
	p.Env = append(p.Env, bundle.Select(w.folder()))
	switch {
	case strings.HasSuffix(w.fixture, "_test.go"):
		test := testName.FindStringSubmatch(source.Read(t, w.file()))[1]
		return p.run(t, source.executable, "-test.v", "-test.run=^"+test+"$")
	case w.rule() == "leaserelease": // the harm comes to the successor
		return p.run(t, source.executable) + p.run(t, source.executable)
	case w.folder() != scenes:
		return p.run(t, source.executable)
	}
	return p.run(t, source.executable, w.fixture)
}

// folder is that of the test or program that runs the fixture.
func (w witness) folder() string {
	if strings.HasSuffix(w.fixture, "_test.go") || path.Base(w.fixture) == "main.go" {
		return path.Dir(w.file())
	}
	return scenes
}

// A tree is a copy of the fixtures.
type tree struct {
	shell.Shell
	patience   time.Duration // how long to wait before calling something stuck
	executable string        // of all its tests and programs
}

func (tr *tree) link(t *testing.T) {
	t.Helper()
	all := bundle.Bundle{Module: tr.Dir}
	for _, w := range witnesses {
		all.Folders = append(all.Folders, w.folder())
	}
	var err error
	tr.executable, err = all.Link(t.Context(), t.TempDir())
	shell.Check(t, err)
}

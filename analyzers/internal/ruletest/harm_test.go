package ruletest

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/internal/bundle"
)

// executables are the harm fixtures as they are, and with their golden files.
type executables struct{ before, after string }

// TestHarm runs the TestKeeps functions of each fixture in testdata/harm, before and after its fix.
// They test what the code did rightly all along. TestFixtures shows that the golden files are the fix.
func TestHarm(t *testing.T) {
	fixtures := slices.DeleteFunc(allFixtures(t), func(f *fixture) bool { return !strings.HasPrefix(f.folder(), "harm/") })
	for _, dir := range glob(t, testdata(t), "harm", "*") {
		if filepath.Base(dir) != "internal" && !slices.ContainsFunc(fixtures, func(f *fixture) bool { return f.dir == dir }) {
			t.Errorf("%s is not named RULE_NAME", dir)
		}
	}
	for _, f := range fixtures {
		f.name = strings.Replace(f.name, "/harm/", "/", 1)
	}
	scratch := t.TempDir()
	prepare := func(t *testing.T, selected []*fixture) executables { return link(t, selected, scratch) }
	forEach(t, fixtures, prepare, func(t *testing.T, f *fixture, linked executables) {
		if len(f.wants(t)) == 0 {
			t.Fatal("the fixture wants no finding, so no fix could ever harm it")
		}
		runKeeps(t, f, "before the fix", linked.before, f.dir)
		if golden := f.golden(t); len(golden) > 0 {
			dir := t.TempDir() // for a test that reads the source
			check(t, os.CopyFS(dir, os.DirFS(f.dir)))
			for name, content := range golden {
				check(t, os.WriteFile(dir+strings.TrimPrefix(name, f.dir), content, 0o600))
			}
			runKeeps(t, f, "after the fix", linked.after, dir)
		}
	})
}

func link(t *testing.T, fixtures []*fixture, scratch string) (linked executables) {
	before := bundle.Bundle{Module: testdata(t)}
	after := bundle.Bundle{Module: before.Module, Overlay: map[string][]byte{}}
	for _, f := range fixtures {
		before.Folders = append(before.Folders, f.folder())
		if golden := f.golden(t); len(golden) > 0 {
			after.Folders = append(after.Folders, f.folder())
			maps.Copy(after.Overlay, golden)
		}
	}
	var err error
	linked.before, err = before.Link(t.Context(), filepath.Join(scratch, "before"))
	check(t, err)
	if len(after.Folders) > 0 {
		linked.after, err = after.Link(t.Context(), filepath.Join(scratch, "after"))
		check(t, err)
	}
	return linked
}

func runKeeps(t *testing.T, f *fixture, when, executable, dir string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), executable, "-test.v", "-test.run=^TestKeeps", "-test.timeout=2m")
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), bundle.Select(f.folder()))
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: TestKeeps") {
		t.Fatalf("%s no TestKeeps function passes, or one fails (%v):\n%s", when, err, othersTests.ReplaceAll(out, nil))
	}
}

var othersTests = regexp.MustCompile(`=== RUN .*\n.*another fixture's\n--- SKIP.*\n`)

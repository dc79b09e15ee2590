package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type reported struct {
	Rule, File string
	Line       int
	Fix        *struct{}
}

// TestRulesTogether runs the rules, and their fixes, over each other's fixtures.
func TestRulesTogether(t *testing.T) {
	dir, cache := t.TempDir(), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata")); err != nil {
		t.Fatal(err)
	}
	lint := func(t *testing.T, args ...string) (findings []reported) {
		t.Helper()
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), "shutdownlint", append([]string{"-C", dir, "-format", "json"}, args...)...)
		cmd.Env, cmd.Stderr = append(os.Environ(), "SHUTDOWNLINT_CACHE="+cache), &stderr
		out, _ := cmd.Output()
		if err := json.Unmarshal(out, &findings); err != nil || cmd.ProcessState.ExitCode() > 1 {
			t.Fatalf("exit code %d, %v\n%s", cmd.ProcessState.ExitCode(), err, &stderr)
		}
		return findings
	}

	t.Run("one defect, one finding", func(t *testing.T) {
		var got []string
		for _, f := range lint(t, "-enable", "all", "./together") {
			got = append(got, fmt.Sprint(f.File, ":", f.Line, " ", f.Rule))
		}
		if want := marked(t, dir, "together/main.go", "together/main_test.go"); !slices.Equal(got, want) {
			t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	})
	t.Run("all fixes in one file combine", func(t *testing.T) {
		if left := lint(t, "-enable", "all", "-fix", "./together"); len(left) != 1 || left[0].Rule != "watchtimeout" {
			t.Errorf("left %v, want only watchtimeout, which has no fix", left)
		}
	})
	t.Run("no fix provokes a default rule", func(t *testing.T) {
		unfixable := map[reported]int{}
		for _, f := range lint(t, "./...") {
			if f.Fix == nil {
				unfixable[reported{Rule: f.Rule, File: f.File}]++
			}
		}
		for _, f := range lint(t, "-fix", "./...") {
			key := reported{Rule: f.Rule, File: f.File}
			if unfixable[key]--; unfixable[key] < 0 {
				t.Errorf("after -fix: %s:%d %s", f.File, f.Line, f.Rule)
			}
		}
	})
}

// marked lists the lines that end in a comment of one word, with that word.
func marked(t *testing.T, dir string, files ...string) (sites []string) {
	t.Helper()
	mark := regexp.MustCompile(` // (\w+)$`)
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(text), "\n") {
			if match := mark.FindStringSubmatch(line); match != nil {
				sites = append(sites, fmt.Sprint(file, ":", i+1, " ", match[1]))
			}
		}
	}
	return sites
}

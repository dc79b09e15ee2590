// Package enginetest runs the shared analyses on small programs, for their own tests. A program
// imports the standard library only, unless its analysis is about API objects.
package enginetest

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

// Run type-checks the files of a txtar archive as the module example.com/m, and calls inspect on each
// of its packages, one at a time, with the results of the analyzers required. Text that names no file
// is that of m.go. Of a package with tests, inspect sees the variant without them as well.
func Run(t *testing.T, archive string, inspect func(*analysis.Pass), requires ...*analysis.Analyzer) {
	t.Helper()
	run(t, "-- go.mod --\nmodule example.com/m\n\ngo 1.26\n", archive, inspect, requires)
}

// RunOnLibraries is Run for a program that imports the fixtures' libraries. Its module is example.com/fixtures.
func RunOnLibraries(t *testing.T, archive string, inspect func(*analysis.Pass), requires ...*analysis.Analyzer) {
	t.Helper()
	var module txtar.Archive
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join("../../../testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		module.Files = append(module.Files, txtar.File{Name: name, Data: data})
	}
	run(t, string(txtar.Format(&module)), archive, inspect, requires)
}

// CheckLines compares what is said of each line of a one-file program with the comment that ends it.
func CheckLines(t *testing.T, program string, said map[int][]string) {
	t.Helper()
	for i, line := range strings.Split(program, "\n") {
		code, want, _ := strings.Cut(line, " // ")
		if got := strings.Join(said[i+1], "; "); got != want {
			t.Errorf("m.go:%d: %s\ngot  %q\nwant %q", i+1, code, got, want)
		}
	}
}

func run(t *testing.T, module, archive string, inspect func(*analysis.Pass), requires []*analysis.Analyzer) {
	t.Helper()
	if !strings.Contains(archive, "\n-- ") {
		archive = "-- m.go --\n" + archive
	}
	files, err := txtar.FS(txtar.Parse([]byte(module + archive)))
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "m")
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	var turn sync.Mutex
	inspector := &analysis.Analyzer{Name: "inspector", Doc: "hand the pass to a test", Requires: requires, Run: func(pass *analysis.Pass) (any, error) {
		turn.Lock()
		defer turn.Unlock()
		inspect(pass)
		return nil, nil
	}}
	inspector.Flags.String("dir", dir, "keeps the cache from answering in the inspector's place")
	result, err := driver.Run(driver.Config{
		Config: load.Config{Dir: dir, Patterns: []string{"./..."}, Tests: true, Cache: cache.Default()},
		Rules:  []*analysis.Analyzer{inspector},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, failure := range result.Failures {
		t.Errorf("%s %v", failure.Summary, failure.Errors)
	}
}

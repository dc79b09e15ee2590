package driver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/load"
	"github.com/shutdownlint/shutdownlint/internal/toyrule"
)

const (
	sleeper = "package base\n\nimport \"time\"\n\nfunc Wait() { time.Sleep(1) }\n"
	users   = 8
)

// A project is a module in which several packages, with tests, call one that sleeps.
type project struct {
	*testing.T
	Config
	cacheDir string
}

func newProject(t *testing.T) *project {
	p := &project{T: t, cacheDir: t.TempDir()}
	p.Config = Config{
		Config: load.Config{Dir: t.TempDir(), Patterns: []string{"./..."}, Tests: true, Cache: cache.Open(p.cacheDir)},
		Rules:  []*analysis.Analyzer{toyrule.Analyzer},
	}
	p.write("go.mod", "module m\n\ngo 1.26\n")
	p.write("base/base.go", sleeper)
	for i := range users {
		p.write(fmt.Sprintf("user%d/user.go", i), "package user\n\nimport \"m/base\"\n\nfunc Use() { base.Wait() }\n")
	}
	return p
}

func (p *project) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) write(name, content string) {
	path := filepath.Join(p.Dir, name)
	p.check(errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)))
}

func (p *project) run() *Result {
	p.Helper()
	result, err := Run(p.Config)
	p.check(err)
	return result
}

// expect also holds the run against one without a cache.
func (p *project) expect(step string, findings, analysed int) {
	p.Helper()
	got := p.run()
	if len(got.Findings) != findings || got.Analysed != analysed || len(got.Failures) > 0 {
		p.Fatalf("%s: %d findings from %d analyses, want %d from %d; failures: %v",
			step, len(got.Findings), got.Analysed, findings, analysed, got.Failures)
	}
	uncached := *p
	uncached.Cache = nil
	if want := uncached.run(); !reflect.DeepEqual(got.Findings, want.Findings) {
		p.Fatalf("%s: with the cache %v, without %v", step, got.Findings, want.Findings)
	}
}

func TestOnlyWhatChangedIsAnalysed(t *testing.T) {
	p := newProject(t)
	p.expect("cold", users+1, users+1)
	p.expect("warm", users+1, 0)

	// strings is new, so it is checked from source beside time, whose types come from the cache.
	p.write("user0/more.go", "package user\n\nimport (\"m/base\"; \"strings\")\n\nvar _ strings.Builder\n\nfunc More() { base.Wait() }\n")
	p.expect("an importer changed", users+2, 1)

	p.write("base/base.go", strings.Replace(sleeper, "time.Sleep", "time.Tick ", 1))
	p.expect("the import changed, but not in size", 0, users+1)
	p.write("base/base.go", sleeper)
	p.expect("changed back", users+2, 0)

	p.check(toyrule.Analyzer.Flags.Set("verb", "naps"))
	defer func() { p.check(toyrule.Analyzer.Flags.Set("verb", "sleeps")) }()
	p.expect("an option changed", users+2, users+1)

	p.write("go.mod", "module m\n\ngo 1.21\n")
	p.expect("the language changed", users+2, users+1)
}

func TestVariantsForTestsShareTheirFacts(t *testing.T) {
	p := newProject(t)
	p.write("base/internal_test.go", "package base\n")
	p.write("base/external_test.go", "package base_test\n\nimport \"m/user0\"\n\nfunc use() { user.Use() }\n")
	p.expect("cold", users+2, users+2)
	p.write("base/internal_test.go", "package base // edited\n")
	p.expect("a test changed", users+2, 2)
}

func TestPackagesWhoseTestsImportEachOther(t *testing.T) {
	p := newProject(t)
	p.write("other/other.go", strings.Replace(sleeper, "base", "other", 1))
	p.write("other/other_test.go", "package other\n\nimport \"m/base\"\n\nfunc use() { base.Wait() }\n")
	p.write("base/base_test.go", "package base\n\nimport \"m/other\"\n\nfunc use() { other.Wait() }\n")
	p.expect("one is analysed without its tests too", users+4, users+3)
}

func TestDamagedCache(t *testing.T) {
	p := newProject(t)
	p.run()
	p.check(filepath.WalkDir(p.cacheDir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.Truncate(path, 20)
	}))
	p.expect("damaged", users+1, users+1)
	p.expect("mended", users+1, 0)
}

func TestRunsShareACache(t *testing.T) {
	p := newProject(t)
	var group sync.WaitGroup
	for range 3 {
		config := p.Config
		config.Cache = cache.Open(p.cacheDir)
		group.Go(func() {
			if result, err := Run(config); err != nil || len(result.Findings) != users+1 {
				t.Errorf("got %v, %v", result, err)
			}
		})
	}
	group.Wait()
	p.expect("afterwards", users+1, 0)
}

func TestFailureTakesAlongOnlyWhatRequiresIt(t *testing.T) {
	p := newProject(t)
	failing := &analysis.Analyzer{Name: "failing", Doc: "fail", Run: func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Name() == "base" {
			return nil, errors.New("as asked")
		}
		return nil, nil
	}}
	dependent := &analysis.Analyzer{Name: "dependent", Doc: "report", Requires: []*analysis.Analyzer{failing}}
	dependent.Run = func(pass *analysis.Pass) (any, error) {
		pass.Reportf(pass.Files[0].Package, "ran")
		return nil, nil
	}
	p.Rules = append(p.Rules, dependent)
	got := p.run()
	want := []Failure{{Summary: "m/base was not analysed in full: failing failed: as asked"}}
	if len(got.Findings) != 2*users+1 || !reflect.DeepEqual(got.Failures, want) {
		t.Errorf("%d findings, and %v", len(got.Findings), got.Failures)
	}
}

type packageFact struct{ Name string }

func (*packageFact) AFact() {}

func TestPackageFactsColdAndWarm(t *testing.T) {
	p := newProject(t)
	p.Patterns = []string{"./top"}
	p.Rules = []*analysis.Analyzer{{
		Name: "facts", Doc: "list facts", FactTypes: []analysis.Fact{new(packageFact)},
		Run: func(pass *analysis.Pass) (any, error) {
			var direct packageFact
			pass.ImportPackageFact(pass.Pkg.Imports()[0], &direct)
			pass.Reportf(pass.Files[0].Package, "%s, %d in all", direct.Name, len(pass.AllPackageFacts()))
			pass.ExportPackageFact(&packageFact{pass.Pkg.Name()})
			return nil, nil
		},
	}}
	for _, analysed := range []int{3, 1} {
		p.write("top/top.go", fmt.Sprintf("package top\n\nimport _ \"m/user0\" // %d\n", analysed))
		if got := p.run(); got.Analysed != analysed || len(got.Findings) != 1 || got.Findings[0].Message != "user, 2 in all" {
			t.Errorf("%d analyses, want %d: %v", got.Analysed, analysed, got.Findings)
		}
	}
}

// A fix picks names that are free under other build tags too, and in tests.
func TestFilesLeftOutCountForTheirPackageAlone(t *testing.T) {
	p := newProject(t)
	p.Tests = false
	p.expect("cold", users+1, users+1)
	p.write("base/soak.go", "//go:build soak\n\npackage base\n")
	p.expect("a file under a tag", users+1, 1)
	p.write("base/base_test.go", "package base\n")
	p.expect("a test file", users+1, 1)
	p.expect("warm", users+1, 0)
}

package ruletest

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
)

// A fixture is a folder of testdata, with all below it, that one rule is judged on.
type fixture struct {
	name   string // of its subtest: RULE/FOLDER, RULE/legacy/FOLDER, RULE/harm/NAME
	rule   *analysis.Analyzer
	module string // the folder of its go.mod
	dir    string
	flags  string // its file of that name: -RULE.option=value, one a line
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func testdata(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs("../../../testdata")
	check(t, err)
	return dir
}

func glob(t *testing.T, elements ...string) []string {
	t.Helper()
	matches, err := filepath.Glob(filepath.Join(elements...))
	check(t, err)
	return matches
}

// allFixtures finds the fixtures of every rule.
func allFixtures(t *testing.T) (all []*fixture) {
	t.Helper()
	root := testdata(t)
	for _, rule := range analyzers.All() {
		add := func(name, module, dir string) {
			if info, err := os.Stat(dir); err == nil && info.IsDir() {
				flags, _ := os.ReadFile(filepath.Join(dir, "flags"))
				all = append(all, &fixture{path.Join(rule.Name, name), rule, module, dir, string(flags)})
			}
		}
		known := len(all)
		for _, place := range []struct{ folder, module string }{{}, {folder: "options"}, {"legacy", "legacy"}} {
			module, dir := filepath.Join(root, place.module), filepath.Join(root, place.folder, rule.Name)
			if len(glob(t, dir, "*.go")) > 0 {
				add(place.folder, module, dir)
				continue
			}
			for _, sub := range glob(t, dir, "*") {
				add(path.Join(place.folder, filepath.Base(sub)), module, sub)
			}
		}
		for _, dir := range glob(t, root, "harm", rule.Name+"_*") {
			add("harm/"+strings.TrimPrefix(filepath.Base(dir), rule.Name+"_"), root, dir)
		}
		if len(all) == known {
			t.Errorf("%s has no fixture", rule.Name)
		}
	}
	return all
}

// forEach runs test in a subtest for each fixture. Ahead of them prepare runs once, and gets the
// fixtures that -run selects.
func forEach[T any](t *testing.T, fixtures []*fixture, prepare func(*testing.T, []*fixture) T, test func(*testing.T, *fixture, T)) {
	var selected []*fixture
	var prepared *T
	var once sync.Once
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			selected = append(selected, f)
			t.Parallel() // returns once all subtests have come this far
			once.Do(func() { prepared = new(prepare(t, selected)) })
			if prepared == nil {
				t.Skip("the set-up failed in another subtest")
			}
			test(t, f, *prepared)
		})
	}
}

func (f *fixture) holds(file string) bool {
	return strings.HasPrefix(file, f.dir+string(filepath.Separator))
}

// folder is the fixture's path in its module.
func (f *fixture) folder() string { return filepath.ToSlash(f.dir[len(f.module)+1:]) }

// files returns the fixture's files whose names end so.
func (f *fixture) files(t *testing.T, suffix string) (names []string) {
	t.Helper()
	check(t, filepath.WalkDir(f.dir, func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, suffix) {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// golden returns the fixed content of each file that has a golden file.
func (f *fixture) golden(t *testing.T) map[string][]byte {
	t.Helper()
	fixed := map[string][]byte{}
	for _, name := range f.files(t, ".golden") {
		fixed[strings.TrimSuffix(name, ".golden")] = read(t, name)
	}
	return fixed
}

func (f *fixture) wants(t *testing.T) (wants []want) {
	t.Helper()
	for _, name := range f.files(t, ".go") {
		wants = append(wants, wantsIn(t, name, read(t, name))...)
	}
	return wants
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	check(t, err)
	return content
}

// batches groups the fixtures that can be loaded and analysed in one run.
func batches(fixtures []*fixture) (all [][]*fixture) {
	for _, f := range fixtures {
		i := slices.IndexFunc(all, func(batch []*fixture) bool { return batch[0].module == f.module && batch[0].flags == f.flags })
		if i < 0 {
			i, all = len(all), append(all, nil)
		}
		all[i] = append(all[i], f)
	}
	return all
}

package hosts

import (
	"encoding/json"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

var allFixtures = flag.Bool("all-fixtures", false, "send every rule's every fixture through the hosts, not a sample")

// found is a finding as every host can tell it.
type found struct {
	File    string
	Line    int
	Rule    string
	Message string
}

// A host runs all rules, with anOption, on the module in a folder.
type host struct {
	name   string
	report func(*testing.T, shell.Shell) []found
	fix    func(t *testing.T, module shell.Shell, files []string) // it may fix other files too
}

var hosts = []host{
	{"go vet", vetReport, vetFix},
	{"golangci-lint", golangciReport, golangciFix},
	{"gopls", goplsReport, goplsFix},
}

func TestHostsAgree(t *testing.T) {
	files := shell.Fixtures(t, sample(t)...)
	module := shell.Temp(t, files)
	all := slices.Sorted(maps.Keys(files))
	contents := func(t *testing.T, names []string) map[string]string {
		now := map[string]string{}
		for _, name := range names {
			now[name] = module.Read(t, name)
		}
		return now
	}

	want := commandReport(t, module)
	for _, rule := range analyzers.All() {
		if !slices.ContainsFunc(want, func(f found) bool { return f.Rule == rule.Name }) {
			t.Errorf("no fixture under testdata/%s has a finding of that rule", rule.Name)
		}
	}
	module.Try(t, command(t), "-enable=all", anOption, "-fix", "./...")
	fixed := contents(t, all)
	if cmp.Equal(files, fixed) {
		t.Fatal("the command fixed nothing")
	}
	module.Run(t, "go", "list", "-export", "-test", "./...") // compiles, and links nothing
	t.Logf("%d findings in %d files", len(want), len(files))

	for _, h := range hosts {
		t.Run(h.name, func(t *testing.T) {
			module.Write(t, files)
			if diff := cmp.Diff(want, h.report(t, module), cmpopts.SortSlices(compareFound)); diff != "" {
				t.Errorf("findings (-command +host):\n%s", diff)
			}
			names := all
			if h.name == "gopls" && testing.Short() { // it analyses a package again after every fix
				names = firstChangedOfEachRule(files, fixed)
			}
			wantFiles := maps.Clone(fixed)
			maps.DeleteFunc(wantFiles, func(name, _ string) bool { return !slices.Contains(names, name) })
			// Like the command, go on while an overlap or a fix brings up more to fix.
			for round := 0; round < 4 && !cmp.Equal(wantFiles, contents(t, names)); round++ {
				h.fix(t, module, names)
			}
			if diff := cmp.Diff(wantFiles, contents(t, names)); diff != "" {
				t.Errorf("fixed files (-command +host):\n%s", diff)
			}
		})
	}
}

func firstChangedOfEachRule(before, after map[string]string) []string {
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(name string) bool { return before[name] == after[name] })
	return slices.CompactFunc(changed, func(a, b string) bool { return strings.Split(a, "/")[0] == strings.Split(b, "/")[0] })
}

func compareFound(a, b found) bool {
	if a.File == b.File && a.Line != b.Line {
		return a.Line < b.Line
	}
	return a.File+a.Rule+a.Message < b.File+b.Rule+b.Message
}

func commandReport(t *testing.T, module shell.Shell) []found {
	t.Helper()
	var findings []found
	out := module.Exits(t, 1, command(t), "-enable=all", anOption, "-format=json", "./...")
	shell.Check(t, json.Unmarshal([]byte(out.Stdout), &findings))
	return findings
}

// A fixture is a folder under testdata/RULE.
type fixture struct {
	kind
	pattern  string
	findings int
	foreign  bool // not part of the testdata module, as those on old libraries
}

// kind sorts a rule's fixtures by what they ask of a host.
type kind struct{ fixed, manyPackages bool }

// sample returns patterns for each rule's fixture of each kind with the fewest findings, but at
// least one. gopls analyses a package again after every fix, so findings are what costs time.
func sample(t *testing.T) []string {
	t.Helper()
	var patterns []string
	for _, rule := range analyzers.All() {
		entries, err := os.ReadDir(shell.Repository(t, "testdata/"+rule.Name))
		shell.Check(t, err)
		var fixtures []fixture
		for _, entry := range entries {
			if f := readFixture(t, rule.Name+"/"+entry.Name()); entry.IsDir() && !f.foreign {
				fixtures = append(fixtures, f)
			}
		}
		slices.SortStableFunc(fixtures, func(a, b fixture) int { return a.findings - b.findings })
		seen := map[kind]bool{}
		for _, f := range fixtures {
			if *allFixtures || f.findings > 0 && !seen[f.kind] {
				seen[f.kind] = true
				patterns = append(patterns, f.pattern)
			}
		}
	}
	return patterns
}

var expectation = regexp.MustCompile(`/[/*] want `)

func readFixture(t *testing.T, name string) fixture {
	t.Helper()
	f, dir := fixture{pattern: "./" + name + "/..."}, shell.Repository(t, "testdata/"+name)
	shell.Check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			f.manyPackages = f.manyPackages || path != dir
			return err
		}
		f.foreign = f.foreign || entry.Name() == "go.mod"
		f.fixed = f.fixed || strings.HasSuffix(path, ".golden")
		content, err := os.ReadFile(path)
		if strings.HasSuffix(path, ".go") {
			f.findings += len(expectation.FindAll(content, -1))
		}
		return err
	}))
	return f
}

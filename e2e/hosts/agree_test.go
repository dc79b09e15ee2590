package hosts

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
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
	fix    func(*testing.T, shell.Shell)
}

func TestHostsAgree(t *testing.T) {
	files := shell.Fixtures(t, sample(t)...)
	module := shell.Temp(t, files)
	contents := func(t *testing.T) map[string]string {
		now := map[string]string{}
		for name := range files {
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
	wantFiles := contents(t)
	if cmp.Equal(files, wantFiles) {
		t.Fatal("the command fixed nothing")
	}
	module.Run(t, "go", "list", "-export", "-test", "./...") // compiles, and links nothing
	t.Logf("%d findings in %d files", len(want), len(files))

	for _, h := range []host{
		{"go vet", vetReport, vetFix},
		{"golangci-lint", golangciReport, golangciFix},
		{"gopls", goplsReport, goplsFix},
	} {
		t.Run(h.name, func(t *testing.T) {
			module.Write(t, files)
			if diff := cmp.Diff(want, h.report(t, module), cmpopts.SortSlices(compareFound)); diff != "" {
				t.Errorf("findings (-command +host):\n%s", diff)
			}
			// Like the command, go on while an overlap or a fix brings up more to fix.
			for round := 0; round < 4 && !cmp.Equal(wantFiles, contents(t)); round++ {
				h.fix(t, module)
			}
			if diff := cmp.Diff(wantFiles, contents(t)); diff != "" {
				t.Errorf("fixed files (-command +host):\n%s", diff)
			}
		})
	}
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

// kind sorts a rule's fixtures by what they ask of a host.
type kind struct{ reported, fixed, manyPackages, tests bool }

// sample returns patterns for each rule's first fixture of each kind.
func sample(t *testing.T) []string {
	t.Helper()
	var patterns []string
	for _, rule := range analyzers.All() {
		cases, err := os.ReadDir(shell.Repository(t, "testdata/"+rule.Name))
		shell.Check(t, err)
		seen := map[kind]bool{}
		for _, entry := range cases {
			path := rule.Name + "/" + entry.Name()
			if k, usable := kindOf(t, shell.Repository(t, "testdata/"+path)); usable && (!seen[k] || *allFixtures) {
				seen[k] = true
				patterns = append(patterns, "./"+path+"/...")
			}
		}
	}
	return patterns
}

// kindOf also reports whether dir is a folder of the testdata module; old libraries have their own.
func kindOf(t *testing.T, dir string) (k kind, usable bool) {
	t.Helper()
	usable = true
	shell.Check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			k.manyPackages = k.manyPackages || path != dir
			return err
		}
		usable = usable && path != dir && entry.Name() != "go.mod"
		k.fixed = k.fixed || strings.HasSuffix(path, ".golden")
		k.tests = k.tests || strings.HasSuffix(path, "_test.go")
		content, err := os.ReadFile(path)
		k.reported = k.reported || strings.Contains(string(content), "// want ")
		return err
	}))
	return k, usable
}

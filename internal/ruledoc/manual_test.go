package ruledoc

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/catalog"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

var update = flag.Bool("update", false, "write docs/rules anew")

const manual = "../../docs/rules"

// pages returns what docs/rules must hold, by file name.
func pages() map[string]string {
	const notice = "<!-- Written by `make docs` from analyzers/%s/doc.md. -->\n\n"
	var index strings.Builder
	fmt.Fprintf(&index, notice+"# Rules\n\n| Rule | Default | Level | Purpose |\n|---|---|---|---|\n", "*")
	files := map[string]string{}
	for _, rule := range analyzers.All() {
		state := map[bool]string{true: "on", false: "off"}[ruleset.IsDefault(rule)]
		fmt.Fprintf(&index, "| [%s](%[1]s.md) | %s | %s | %s |\n", rule.Name, state, catalog.Levels[rule.Name], Summary(rule))
		files[rule.Name+".md"] = fmt.Sprintf(notice, rule.Name) + Page(rule)
	}
	files["README.md"] = index.String() + "\nA rule of the [level](../command.md#levels) `error` reports some shapes that are often tolerated as warnings.\n\n" +
		"\"Test code\" is a `_test.go` file, or a package that uses `testing`'s types, Ginkgo, Gomega or envtest\n" +
		"outside one. Generated files get no finding.\n"
	return files
}

func TestPagesAreCurrent(t *testing.T) {
	want := pages()
	if *update {
		writePages(t, want)
	}
	for name, page := range want {
		if got, err := os.ReadFile(filepath.Join(manual, name)); err != nil || string(got) != page {
			t.Errorf("docs/rules/%s is missing or stale; run `make docs`", name)
		}
	}
	entries, err := os.ReadDir(manual)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if want[entry.Name()] == "" {
			t.Errorf("docs/rules/%s is no rule's page; remove it", entry.Name())
		}
	}
}

func writePages(t *testing.T, files map[string]string) {
	t.Helper()
	if err := os.MkdirAll(manual, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, page := range files {
		if err := os.WriteFile(filepath.Join(manual, name), []byte(page), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPagesHaveEverySection(t *testing.T) {
	for _, rule := range analyzers.All() {
		for _, section := range []string{"Why it matters", "Bad", "Good", "The fix", "What it leaves alone"} {
			if !strings.Contains(Page(rule), "\n## "+section+"\n") {
				t.Errorf("analyzers/%s/doc.md lacks the section %q", rule.Name, section)
			}
		}
	}
}

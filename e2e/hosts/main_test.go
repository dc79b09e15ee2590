// Package hosts tries shutdownlint in the real programs that users run it in. See `make test-hosts`.
package hosts

import (
	"log"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

// scratch holds the hosts' caches and the gopls that the tests share.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "shutdownlint-hosts-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	os.Setenv("GOPLSCACHE", filepath.Join(scratch, "gopls-cache"))
	os.Setenv("GOLANGCI_LINT_CACHE", filepath.Join(scratch, "golangci-lint-cache"))
	m.Run()
}

// skipIfShort is for a test that builds the product once more, in a folder or a configuration of its own.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("left to make test-long")
	}
}

// The Makefile builds these two.
func command(t *testing.T) string  { return shell.Repository(t, "bin/shutdownlint") }
func golangci(t *testing.T) string { return shell.Repository(t, "bin/golangci-lint") }

// anOption changes the text of some fixes, so the hosts agree only if it reaches the rule in each.
const anOption = "-resttimeout.timeout=45s"

// gopls returns a gopls with the default rules and anOption, built far from the checkout.
func gopls(t *testing.T) string {
	t.Helper()
	file := filepath.Join(scratch, "gopls")
	if _, err := os.Stat(file); err != nil {
		shell.Shell{Dir: scratch}.Run(t, command(t), "gopls", "-o", file, anOption)
	}
	return file
}

// probe is a module without dependencies that shows which rules are on, since each reports its own
// unused directive. managerwait is off by default.
func probe(t *testing.T) shell.Shell {
	t.Helper()
	return shell.Temp(t, map[string]string{
		"go.mod": "module example.com/probe\n\ngo 1.26\n",
		"probe.go": `package probe

//shutdownlint:ignore deleteerr for no good reason
const A = 1

//shutdownlint:ignore managerctx for no good reason
const B = 2

//shutdownlint:ignore managerwait for no good reason
const C = 3
`,
	})
}

// probed names the rules that a host's findings on the probe show to be on.
func probed(findings []found) []string {
	var rules []string
	for _, f := range findings {
		rules = append(rules, map[int]string{3: "deleteerr", 6: "managerctx", 9: "managerwait"}[f.Line])
	}
	slices.Sort(rules)
	return rules
}

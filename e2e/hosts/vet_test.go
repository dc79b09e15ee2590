package hosts

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

func vetReport(t *testing.T, module shell.Shell) []found {
	t.Helper()
	return runVet(t, module, "-enable=all", anOption)
}

func runVet(t *testing.T, module shell.Shell, flags ...string) []found {
	t.Helper()
	out := module.Run(t, "go", slices.Concat([]string{"vet", "-vettool=" + command(t), "-json"}, flags, []string{"./..."})...)
	var findings []found
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		var byPackage map[string]map[string][]struct{ Category, Posn, Message string }
		shell.Check(t, decoder.Decode(&byPackage))
		for _, byAnalyzer := range byPackage {
			for _, diagnostics := range byAnalyzer {
				for _, d := range diagnostics {
					position := strings.Split(strings.TrimPrefix(d.Posn, module.Dir+"/"), ":")
					line, err := strconv.Atoi(position[1])
					shell.Check(t, err)
					findings = append(findings, found{position[0], line, d.Category, d.Message})
				}
			}
		}
	}
	return findings
}

// vetFix uses go fix, which is go vet -fix under another name.
func vetFix(t *testing.T, module shell.Shell, _ []string) {
	t.Helper()
	module.Run(t, "go", "fix", "-fixtool="+command(t), "-enable=all", anOption, "./...")
}

package hosts

import (
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

// TestNoHostTakesALimitForClean uses a declaration that is too large to analyse.
func TestNoHostTakesALimitForClean(t *testing.T) {
	module := shell.Temp(t, map[string]string{
		"go.mod":      "module example.com/big\n\ngo 1.26\n",
		"big.go":      "package big\n\nvar Table = []int{\n" + strings.Repeat("\t0, 0, 0, 0, 0, 0, 0, 0, 0, 0,\n", 30_001) + "}\n",
		"big_test.go": "package big\n",
	})
	const message = "Table was not analysed: it has more than 300000 syntax nodes; split it"

	if out := module.Exits(t, 2, command(t)); out.Stdout != "" || out.Stderr != "shutdownlint: big.go:3:13: "+message+"\n" {
		t.Errorf("the command printed %+v", out)
	}
	for range 2 { // the second run is answered from the host's cache
		module.Exits(t, 1, "go", "vet", "-vettool="+command(t), "./...")
		for _, h := range hosts {
			if got, want := h.report(t, module), []found{{"big.go", 3, "incomplete", message}}; !slices.Equal(got, want) {
				t.Errorf("%s reports %v, want %v", h.name, got, want)
			}
		}
	}
}

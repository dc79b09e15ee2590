package shutdownlint

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestDemoHasTheFourDefects(t *testing.T) {
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", "run", "./cmd/shutdownlint", "-C", "testdata/demo", "-format", "json")
	cmd.Stderr = &stderr
	out, _ := cmd.Output() // findings make it exit 1
	var findings []struct {
		Rule, File string
		Line       int
		Fix        *struct{}
	}
	if err := json.Unmarshal(out, &findings); err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s:%d %s, fix %v", f.File, f.Line, f.Rule, f.Fix != nil))
	}
	want := []string{
		"cmd/main.go:29 managerctx, fix true",
		"internal/controller/edge.go:22 resttimeout, fix true",
		"internal/controller/mirror.go:44 deleteerr, fix true",
		"internal/controller/suite_test.go:55 envteststop, fix true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"), &stderr)
	}
}

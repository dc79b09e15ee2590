package ruletest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/deleteerr"
	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/fix"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

var composedCount = flag.Int("composed", 200, "TestComposed: how many reconcilers to make")

// TestComposed makes reconcilers of random parts around a lost delete, and fixes them. One binary
// then runs each before and after on a fake client: testdata/internal/composed says what must hold.
func TestComposed(t *testing.T) {
	module := t.TempDir()
	write := func(name, text string) {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(module, name)), 0o750))
		check(t, os.WriteFile(filepath.Join(module, name), []byte(text), 0o600))
	}
	for _, name := range []string{"go.mod", "go.sum", "internal/composed/world.go", "internal/composed/check.go"} {
		content, err := os.ReadFile(filepath.Join(testdata(t), name))
		check(t, err)
		write(name, string(content))
	}
	random := rand.New(rand.NewPCG(uint64(*firstSeed), 0))
	for i := range *composedCount {
		source := compose(fmt.Sprint("R", i), random)
		write(fmt.Sprintf("before/R%d.go", i), source)
		write(fmt.Sprintf("after/R%d.go", i), source)
	}
	write("before/shared.go", composedShared)
	write("after/shared.go", composedShared)

	analyse := func(overlay map[string][]byte) (*driver.Result, error) {
		return driver.Run(driver.Config{
			Config: load.Config{Dir: module, Patterns: []string{"./after"}, Cache: cache.Default(), Overlay: overlay},
			Rules:  []*analysis.Analyzer{deleteerr.Analyzer},
		})
	}
	found, err := analyse(nil)
	check(t, err)
	if len(found.Failures) > 0 || len(found.Findings) < *composedCount*3/4 {
		t.Fatalf("%d findings in %d reconcilers, and the failures %v", len(found.Findings), *composedCount, found.Failures)
	}
	plan, err := fix.Prepare(found, analyse)
	check(t, err)
	for _, refused := range plan.Refused {
		t.Errorf("%s: the fix cannot be made: %s", refused.File, refused.NoFix)
	}
	t.Logf("%d reconcilers, %d findings, %d fixed", *composedCount, len(found.Findings), len(plan.Changes))
	if len(plan.Changes) < *composedCount/5 {
		t.Fatal("too few are fixed to show anything")
	}

	var checks strings.Builder
	for _, change := range plan.Changes {
		check(t, os.WriteFile(change.File, change.New, 0o600))
		name := strings.TrimSuffix(filepath.Base(change.File), ".go")
		fmt.Fprintf(&checks, "composed.Check(t, %q, %q, before.New%[1]s, after.New%[1]s)\n", name, change.New)
	}
	write("all_test.go", fmt.Sprintf(composedTest, &checks))
	cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-ldflags=-s -w", ".")
	cmd.Dir = module
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("seed %d: %v\n%s", *firstSeed, err, out)
	}
}

const composedTest = `package all

import (
	"testing"

	"example.com/fixtures/after"
	before "example.com/fixtures/before"
	"example.com/fixtures/internal/composed"
)

func Test(t *testing.T) {
%s}
`

const composedShared = `package after

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type summary struct{ text string }

func secret(name string) *corev1.Secret { return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}} }
`

package ordercheck

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/imports"
)

var (
	count = flag.Int("cases", 60, "how many tests to generate")
	seed  = flag.Uint64("seed", 1, "the seed of the first")
)

const header = `package %s

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/probe"
)

`

// The runner is one test binary for all cases, since linking each would take seconds.
const runner = `package runner

import (
	"os"
	"testing"
%s)

var mains = map[string]func(*testing.M){
%s}

var tests = map[string]func(*testing.T){
%s}

func TestMain(m *testing.M) {
	if main := mains[os.Getenv("CASE")]; main != nil {
		main(m)
	} else {
		m.Run()
	}
}

func TestCase(t *testing.T) { tests[os.Getenv("CASE")](t) }
`

type finding struct {
	Rule, File string
	Fix        *struct{}
}

type module struct {
	*testing.T
	dir, command          string
	runnable              []string
	imports, mains, tests strings.Builder
}

func TestModelAgainstGo(t *testing.T) {
	m := newModule(t)
	var names []string
	for i := range uint64(*count) {
		name := fmt.Sprint("c", *seed+i)
		names = append(names, name)
		m.write(m.testFile(name), m.tidy(fmt.Sprintf(header, name)+generate(*seed+i)))
		m.addRunnable(name, name)
	}
	before := m.lint()
	after := m.lint("-fix")
	for _, name := range names {
		if len(before[name]) > 0 {
			m.addRunnable(name, name+"fixed")
		}
	}
	m.write("runner/runner_test.go", fmt.Sprintf(runner, &m.imports, &m.mains, &m.tests))
	m.run("go", "test", "-c", "-vet=off", "-o", "runner.exe", "./runner")

	endsInTime := m.runAll()
	var faulty, reported, fixed int
	for _, name := range names {
		isFine, findings := endsInTime[name], before[name]
		switch {
		case isFine && len(findings) > 0:
			t.Errorf("false alarm %v:\n%s", findings, m.source(name))
		case isFine:
		case len(findings) == 0:
			faulty++
			t.Errorf("missed:\n%s", m.source(name))
		case len(findings) > 1:
			t.Errorf("one defect, several findings %v:\n%s", findings, m.source(name))
		case findings[0].Fix == nil:
			faulty, reported = faulty+1, reported+1
			t.Errorf("no fix:\n%s", m.source(name))
		default:
			faulty, reported, fixed = faulty+1, reported+1, fixed+1
			if len(after[name]) > 0 || !endsInTime[name+"fixed"] {
				t.Errorf("the fix does not cure it, leaving %v:\n%s", after[name], m.source(name+"fixed"))
			}
		}
	}
	t.Logf("%d tests, %d faulty, %d reported, %d fixed", len(names), faulty, reported, fixed)
	if faulty == 0 || faulty == len(names) {
		t.Error("want both faulty and sound tests")
	}
}

func newModule(t *testing.T) *module {
	m := &module{T: t, dir: t.TempDir()}
	m.command = filepath.Join(m.dir, "shutdownlint.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", m.command, "../../cmd/shutdownlint").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, name := range []string{"go.mod", "go.sum", "internal/fixture/fixture.go", "internal/probe/probe.go"} {
		m.write(name, m.read(filepath.Join("..", "..", "testdata", name)))
	}
	return m
}

func (m *module) testFile(name string) string { return "cases/" + name + "/case_test.go" }

func (m *module) source(name string) string {
	_, declarations, _ := strings.Cut(m.read(filepath.Join(m.dir, "run", name, "case.go")), "\n)\n")
	return name + declarations
}

// tidy formats a file and drops the imports that it does not use.
func (m *module) tidy(source string) string {
	if !strings.Contains(source, "RunSpecs") {
		source = regexp.MustCompile(`\t\. ".*\n`).ReplaceAllString(source, "")
	}
	tidied, err := imports.Process("case.go", []byte(source), nil)
	if err != nil {
		m.Fatalf("%v\n%s", err, source)
	}
	return string(tidied)
}

// addRunnable copies a case to a package of the runner, where it registers its Ginkgo nodes only if it is picked.
func (m *module) addRunnable(name, as string) {
	source := m.read(filepath.Join(m.dir, m.testFile(name)))
	m.write("run/"+as+"/case.go", strings.ReplaceAll(source, "var _ = ", fmt.Sprintf("var _ = probe.Is(%q) && ", as)))
	m.runnable = append(m.runnable, as)
	fmt.Fprintf(&m.imports, "%s %q\n", as, "example.com/fixtures/run/"+as)
	fmt.Fprintf(&m.tests, "%q: %[1]s.TestCase,\n", as)
	if strings.Contains(source, "func TestMain") {
		fmt.Fprintf(&m.mains, "%q: %[1]s.TestMain,\n", as)
	}
}

func (m *module) lint(flags ...string) map[string][]finding {
	var findings []finding
	if err := json.Unmarshal(m.run(m.command, append(flags, "-format", "json", "./cases/...")...), &findings); err != nil {
		m.Fatal(err)
	}
	byCase := map[string][]finding{}
	for _, f := range findings {
		name := path.Base(path.Dir(f.File))
		byCase[name] = append(byCase[name], f)
	}
	return byCase
}

func (m *module) runAll() map[string]bool {
	verdicts := make([]bool, len(m.runnable))
	var group errgroup.Group
	group.SetLimit(4)
	for i, name := range m.runnable {
		group.Go(func() (err error) {
			verdicts[i], err = m.endsInTime(name)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		m.Fatal(err)
	}
	byName := map[string]bool{}
	for i, name := range m.runnable {
		byName[name] = verdicts[i]
	}
	return byName
}

// endsInTime runs a case, and reports whether every manager's context had ended at each Stop.
func (m *module) endsInTime(name string) (bool, error) {
	cmd := exec.CommandContext(m.Context(), filepath.Join(m.dir, "runner.exe"), "-test.timeout=5m")
	cmd.Env = append(os.Environ(), "CASE="+name, "USE_EXISTING_CLUSTER=true")
	out, err := cmd.CombinedOutput()
	if err != nil || !regexp.MustCompile(`verdict: [1-9]`).Match(out) {
		return false, errors.Join(err, fmt.Errorf("%s did not start a manager, stop and pass:\n%s", name, out))
	}
	return !regexp.MustCompile(`verdict: \d+ running`).Match(out), nil
}

// run returns a command's output. The linter's exit code for findings is no failure.
func (m *module) run(command string, args ...string) []byte {
	var stderr strings.Builder
	cmd := exec.CommandContext(m.Context(), command, args...)
	cmd.Dir, cmd.Stderr = m.dir, &stderr
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || command != m.command || exit.ExitCode() != 1) {
		m.Fatalf("%s: %v\n%s%s", command, err, out, &stderr)
	}
	return out
}

func (m *module) read(name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		m.Fatal(err)
	}
	return string(data)
}

func (m *module) write(name, content string) {
	name = filepath.Join(m.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o750), os.WriteFile(name, []byte(content), 0o600)); err != nil {
		m.Fatal(err)
	}
}

package hosts

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

// reconciler has no Kubernetes in it, because go vet analyses every dependency again for each configuration.
const reconciler = `package worker

import (
	"context"
	"time"

	"example.com/fw"
	"example.com/operator/pause"
)

type Worker struct{}

func (*Worker) ReconcileKind(context.Context, *Worker) error {
	fw.Nap(time.Minute)
	pause.Long()
	time.Sleep(time.Minute)
	excused()
	return nil
}

//nolint:shutdownlint // it holds for the whole function, in every host
func excused() {
	time.Sleep(time.Hour)
}

//shutdownlint:ignore managerwait only with that rule on is it unused
func (*Worker) GetObjectKind() {}
`

const configuration = `version: 1
enable: [managerwait]
rules:
  ctxwait: {level: error}
exclude:
  - paths: [hack/**]
models:
  - {func: example.com/fw.Nap, effect: sleeps}
`

func oldOperator(t *testing.T) shell.Shell {
	t.Helper()
	return shell.Temp(t, map[string]string{
		"go.mod":                 "module example.com/operator\n\ngo 1.26\n\nrequire example.com/fw v1.0.0\n\nreplace example.com/fw => ./third/vendor/fw\n",
		"third/vendor/fw/go.mod": "module example.com/fw\n\ngo 1.26\n", // under vendor, it is a dependency
		"third/vendor/fw/fw.go":  "package fw\n\nimport \"time\"\n\nfunc Nap(time.Duration) {}\n",
		"pause/pause.go":         "package pause\n\nimport \"time\"\n\nfunc Long() { time.Sleep(time.Hour) }\n",
		"hack/hack.go":           "package hack\n\n//shutdownlint:ignore\nconst A = 1\n",
		"worker/worker.go":       reconciler,
	})
}

// TestAdoption changes one thing at a time, so that each host must see it through a warm cache. One gopls runs throughout.
func TestAdoption(t *testing.T) {
	module := oldOperator(t)
	configure(t, module)
	e := newEditor(t, module, map[string]bool{})
	expect := func(step string, want ...string) {
		t.Helper()
		var byCommand []found
		out := module.Exits(t, min(len(want), 1), command(t), "-format=json")
		shell.Check(t, json.Unmarshal([]byte(out.Stdout), &byCommand))
		for host, findings := range map[string][]found{
			"the command": byCommand, "go vet": runVet(t, module), "golangci-lint": runGolangci(t, module), "gopls": e.findings(),
		} {
			var got []string
			for _, f := range findings {
				got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Rule))
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("%s, %s reports %q, want %q", step, host, got, want)
			}
		}
	}
	const worker = "worker/worker.go"
	expect("at first", "hack/hack.go:3 directive", worker+":15 ctxwait", worker+":16 ctxwait")

	module.Write(t, map[string]string{".shutdownlint.yaml": configuration})
	old := []string{worker + ":14 ctxwait", worker + ":15 ctxwait", worker + ":16 ctxwait", worker + ":26 directive"}
	expect("with a configuration", old...)
	checkPresentation(t, e.diagnostics(worker))

	module.Run(t, command(t), "-write-baseline", "baseline.json")
	module.Write(t, map[string]string{".shutdownlint.yaml": configuration + "baseline: baseline.json\n"})
	expect("with a baseline")

	e.save(worker, strings.Replace(reconciler, "\tfw.Nap(", "\ttime.Sleep(time.Minute)\n\tfw.Nap(", 1))
	expect("after a regression that is the twin of an old finding", worker+":14 ctxwait")

	module.Run(t, command(t), "-write-baseline", "baseline.json")
	expect("once the baseline alone has changed")

	module.Write(t, map[string]string{"baseline.json": "{"})
	const fault = "this is no baseline, or a damaged one"
	vet, _ := module.Try(t, "go", "vet", "-vettool="+command(t), "./...")
	linted, _ := module.Try(t, golangci(t), "run")
	for i, told := range []string{module.Exits(t, 2, command(t)).Stderr, vet.Stderr, linted.Stderr, fmt.Sprint(e.diagnostics(worker))} {
		if !strings.Contains(told, fault) {
			t.Errorf("of a damaged baseline, host %d says %q", i, told)
		}
	}
}

// checkPresentation looks at what gopls alone can show of the configured module.
func checkPresentation(t *testing.T, diagnostics []diagnostic) {
	t.Helper()
	const isError, isWarning = 1, 2
	for _, d := range diagnostics {
		if want := map[any]int{"ctxwait": isError, "directive": isWarning}[d.Code]; d.Severity != want || !strings.HasSuffix(d.CodeDescription.Href, ".md") {
			t.Errorf("%s has the severity %d and the link %s, want %d and its page", d.Code, d.Severity, d.CodeDescription.Href, want)
		}
		if d.Range.Start.Line+1 != 15 {
			continue
		}
		if len(d.Related) == 0 || !strings.HasSuffix(d.Related[0].Location.URI, "/pause/pause.go") || d.Related[0].Location.Range.Start.Line+1 != 5 {
			t.Errorf("the origin in another package is %+v", d.Related)
		}
	}
}

// TestGolangciRunsARebuiltPlugin tells a run from a replay by the number of packages that the host says it analyses.
func TestGolangciRunsARebuiltPlugin(t *testing.T) {
	module, bin := probe(t), t.TempDir()+"/golangci-lint"
	configure(t, module)
	module.Env = []string{"GL_DEBUG=bin_salt,goanalysis/issues/cache"} // the first gives it a fixed version, as a release has
	program, err := os.ReadFile(golangci(t))
	shell.Check(t, err)
	for _, run := range []struct{ tail, want string }{{"", "analyzing 1/1"}, {"", "analyzing 0/1"}, {"rebuilt", "analyzing 1/1"}} {
		shell.Check(t, os.WriteFile(bin, append(program, run.tail...), 0o700))
		if out := module.Exits(t, 1, bin, "run", "--allow-parallel-runners", "--default=none"); !strings.Contains(out.Stderr, run.want) {
			t.Errorf("with %q behind the program, the log lacks %q:\n%s", run.tail, run.want, out.Stderr)
		}
	}
}

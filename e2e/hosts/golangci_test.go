package hosts

import (
	"encoding/json"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

// configure writes the example configuration into the module, with pairs of old and new text replaced.
func configure(t *testing.T, module shell.Shell, oldNew ...string) {
	t.Helper()
	example := shell.Shell{Dir: shell.Repository(t, "examples/golangci")}.Read(t, ".golangci.yml")
	module.Write(t, map[string]string{".golangci.yml": strings.NewReplacer(oldNew...).Replace(example)})
}

func runGolangci(t *testing.T, module shell.Shell, flags ...string) []found {
	t.Helper()
	out, code := module.Try(t, golangci(t), slices.Concat([]string{"run", "--allow-parallel-runners", "--default=none",
		"--max-issues-per-linter=0", "--show-stats=false", "--output.json.path=stdout"}, flags)...)
	if code > 1 || out.Stderr != "" {
		t.Fatalf("exit %d\n%s", code, out.Stderr)
	}
	var result struct {
		Issues []struct {
			Text string
			Pos  token.Position
		}
	}
	shell.Check(t, json.Unmarshal([]byte(out.Stdout), &result))
	var findings []found
	for _, issue := range result.Issues {
		rule, message, _ := strings.Cut(issue.Text, ": ")
		findings = append(findings, found{issue.Pos.Filename, issue.Pos.Line, rule, message})
	}
	return findings
}

func golangciReport(t *testing.T, module shell.Shell) []found {
	t.Helper()
	configure(t, module, " enable: []", " enable: [all]", "disable: []", "resttimeout: {timeout: 45s}")
	return runGolangci(t, module)
}

func golangciFix(t *testing.T, module shell.Shell, _ []string) {
	t.Helper()
	runGolangci(t, module, "--fix")
}

func TestGolangciSwitchesRules(t *testing.T) {
	for _, test := range []struct {
		old, new string
		want     []string
	}{
		{"", "", []string{"deleteerr", "managerctx"}},
		{" enable: []", " enable: [managerwait]", []string{"deleteerr", "managerctx", "managerwait"}},
		{"disable: []", "disable: [deleteerr]", []string{"managerctx"}},
		{"disable: []", "disable: [directive]", nil},
		{"disable: []", "directive.unused: false", nil},
	} {
		module := probe(t)
		configure(t, module, test.old, test.new)
		if got := probed(runGolangci(t, module)); !slices.Equal(got, test.want) {
			t.Errorf("with %q the rules on are %v, want %v", test.new, got, test.want)
		}
	}
}

func TestGolangciNeedsNoSettings(t *testing.T) {
	module := probe(t)
	module.Write(t, map[string]string{
		".golangci.yml": `{version: "2", linters: {enable: [shutdownlint], settings: {custom: {shutdownlint: {type: module}}}}}`,
	})
	if got, want := probed(runGolangci(t, module)), []string{"deleteerr", "managerctx"}; !slices.Equal(got, want) {
		t.Errorf("the rules on are %v, want %v", got, want)
	}
}

func TestGolangciNamesAMisspeltSetting(t *testing.T) {
	module := probe(t)
	configure(t, module, "disable: []", "disabel: [ctxwait]")
	out, code := module.Try(t, golangci(t), "run")
	if code <= 1 || !strings.Contains(out.Stderr, `unknown setting "disabel"; the nearest is "disable"`) {
		t.Errorf("exit %d\n%s", code, out.Stderr)
	}
}

func TestGolangciHonoursNolintAndCallsItUsed(t *testing.T) {
	module := shell.Temp(t, shell.Fixtures(t, "./demo/..."))
	configure(t, module)
	before := runGolangci(t, module)
	if len(before) == 0 {
		t.Fatal("the demo has no finding")
	}
	for _, f := range before {
		lines := strings.Split(module.Read(t, f.File), "\n")
		lines[f.Line-1] += " //nolint:shutdownlint // as it should be"
		module.Write(t, map[string]string{f.File: strings.Join(lines, "\n")})
	}
	if after := runGolangci(t, module, "--enable=nolintlint"); len(after) > 0 {
		t.Errorf("left after //nolint: %v", after)
	}
}

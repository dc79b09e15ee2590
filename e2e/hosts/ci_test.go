package hosts

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

func TestSARIFFitsTheSchema(t *testing.T) {
	// OASIS' schema comes with gosec, which golangci-lint needs anyway.
	gosec := shell.Shell{}.Run(t, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/securego/gosec/v2")
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(gosec, "report/sarif/testdata/sarif-schema-2.1.0.json"))
	shell.Check(t, err)

	demo, odd := shell.Temp(t, shell.Fixtures(t, "./demo/...")), probe(t)
	odd.Write(t, map[string]string{"a b,é%.go": "package probe\n\n//shutdownlint:ignore [x](y){0}\n", "broken/broken.go": "package"})
	for _, test := range []struct {
		name, log string
		holds     []string
	}{
		{"demo", demo.Exits(t, 1, command(t), "-format=sarif").Stdout, []string{`"fixes"`, `"relatedLocations"`}},
		{"odd", odd.Exits(t, 2, command(t), "-format=sarif").Stdout, []string{"a%20b", `"toolExecutionNotifications"`}},
		{"clean", probe(t).Run(t, command(t), "-format=sarif", "-disable=directive"), []string{`"results": []`}},
	} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(test.log))
		shell.Check(t, err)
		if err := schema.Validate(log); err != nil {
			t.Errorf("%s: %v", test.name, err)
		}
		for _, part := range test.holds {
			if !strings.Contains(test.log, part) {
				t.Errorf("%s: the log lacks %s", test.name, part)
			}
		}
	}
}

func TestWorkflowsPassActionlint(t *testing.T) {
	repository := shell.Shell{Dir: shell.Repository(t, "")}
	workflow := repository.Run(t, "make", "-s", "workflow", "REPOSITORY=acme/lint")
	for _, line := range []string{"repository: acme/lint\n", "ref: '" + repository.Run(t, "git", "rev-parse", "HEAD") + "'"} {
		if !strings.Contains(workflow, line) {
			t.Errorf("the workflow lacks %q", line)
		}
	}
	shell.Temp(t, map[string]string{"made.yml": workflow}).Run(t, "actionlint", "made.yml", shell.Repository(t, ".github/workflows/ci.yml"))
}

func TestConfigurationsFitTheSchema(t *testing.T) {
	repository := shell.Shell{Dir: shell.Repository(t, "")}
	schema, err := jsonschema.NewCompiler().Compile(shell.Repository(t, "docs/shutdownlint.schema.json"))
	shell.Check(t, err)
	_, documented, _ := strings.Cut(repository.Read(t, "docs/configuration.md"), "```yaml\n")
	documented, _, _ = strings.Cut(documented, "```")
	for _, text := range []string{
		repository.Read(t, "internal/config/testdata/v1.yaml"), documented, "", "exclude: [hack]",
		"!enabel: []", "!enable: [nap]", "!rules: {ctxwait: {level: info}}", "!models: [{func: a.B, effect: naps}]", "!version: 2",
	} {
		text, faulty := strings.CutPrefix(text, "!")
		var value any
		shell.Check(t, yaml.Unmarshal([]byte(text), &value))
		if err := schema.Validate(value); (err != nil) != faulty {
			t.Errorf("the schema says %v of\n%s", err, text)
		}
		module := probe(t)
		module.Write(t, map[string]string{".shutdownlint.yaml": text})
		if out, code := module.Try(t, command(t), "-baseline="); (code == 2) != faulty {
			t.Errorf("the command exits with %d on\n%s\n%s", code, text, out.Stderr)
		}
	}
}

func TestPreCommitHooks(t *testing.T) {
	project, hooks := shell.Temp(t, shell.Fixtures(t, "./demo/...")), clone(t)
	project.Env = []string{
		"PRE_COMMIT_HOME=" + t.TempDir(),
		"GOMODCACHE=" + project.Run(t, "go", "env", "GOMODCACHE"), // or pre-commit downloads ours again
	}
	project.Write(t, map[string]string{".pre-commit-config.yaml": "repos: [{repo: " + hooks.Dir +
		", rev: '" + hooks.Run(t, "git", "rev-parse", "HEAD") + "', hooks: [{id: shutdownlint}, {id: shutdownlint-fix}]}]\n"})
	project.Write(t, map[string]string{"api/go.mod": "module example.com/api\n", "api/api.go": "package api\n\n//shutdownlint:ignore\n"})
	project.Run(t, "git", "init", "--quiet")
	project.Run(t, "git", "add", ".")

	if out := project.Exits(t, 1, "pre-commit", "run", "shutdownlint"); !strings.Contains(out.Stdout, "(managerctx)") || !strings.Contains(out.Stdout, "api/api.go:3") {
		t.Errorf("the hook lacks a module's finding:\n%s", out.Stdout)
	}
	project.Write(t, map[string]string{"api/api.go": "package api\n"})
	project.Exits(t, 1, "pre-commit", "run", "shutdownlint-fix") // a hook that changes files fails
	project.Run(t, "git", "add", ".")
	project.Run(t, "pre-commit", "run")
}

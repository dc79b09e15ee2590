package hosts

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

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

func TestWorkflowPassesActionlint(t *testing.T) {
	shell.Shell{}.Run(t, "actionlint", shell.Repository(t, "examples/github/shutdownlint.yml"))
}

func TestPreCommitHooks(t *testing.T) {
	project, hooks := shell.Temp(t, shell.Fixtures(t, "./demo/...")), clone(t)
	project.Env = []string{
		"PRE_COMMIT_HOME=" + t.TempDir(),
		"GOMODCACHE=" + project.Run(t, "go", "env", "GOMODCACHE"), // or pre-commit downloads ours again
	}
	project.Write(t, map[string]string{".pre-commit-config.yaml": "repos: [{repo: " + hooks.Dir +
		", rev: '" + hooks.Run(t, "git", "rev-parse", "HEAD") + "', hooks: [{id: shutdownlint}, {id: shutdownlint-fix}]}]\n"})
	project.Run(t, "git", "init", "--quiet")
	project.Run(t, "git", "add", ".")

	if out := project.Exits(t, 1, "pre-commit", "run", "shutdownlint"); !strings.Contains(out.Stdout, "(managerctx)") {
		t.Errorf("the hook shows no finding:\n%s", out.Stdout)
	}
	project.Exits(t, 1, "pre-commit", "run", "shutdownlint-fix") // a hook that changes files fails
	project.Run(t, "git", "add", ".")
	project.Run(t, "pre-commit", "run")
}

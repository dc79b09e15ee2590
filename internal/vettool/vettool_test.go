package vettool

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"vettool": Main}) }

// The scripts tell which rules are on by unused directives, since each rule reports its own.
func TestScripts(t *testing.T) {
	tool, err := exec.LookPath("vettool")
	if err != nil {
		t.Fatal(err)
	}
	cache, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("TOOL", tool)
		env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
		return nil
	}})
}

func TestWanted(t *testing.T) {
	for args, want := range map[string]bool{"-flags": true, "-V=full": true, "": false, "-fix ./...": false, "./no/such.cfg": false} {
		if got := Wanted(strings.Fields(args)); got != want {
			t.Errorf("Wanted(%q) = %v", args, got)
		}
	}
}

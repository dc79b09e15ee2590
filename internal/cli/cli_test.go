package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/policy"
	"github.com/shutdownlint/shutdownlint/internal/toyrule"
)

// The scripts run shutdownlint itself, and toylint, which is the same command with the toy rule.
func TestMain(m *testing.M) {
	toy := func(*policy.Policy) []*analysis.Analyzer { return []*analysis.Analyzer{toyrule.Analyzer} }
	testscript.Main(m, map[string]func(){
		"shutdownlint": func() { os.Exit(Main(os.Args[1:])) },
		"toylint":      func() { os.Exit(run(os.Args[1:], toy)) },
	})
}

// These scripts use the standard library alone, and no network.
func TestScripts(t *testing.T) {
	runScripts(t, "testdata", []string{"GOCACHE"}, func(env *testscript.Env) {
		env.Setenv("GOPATH", filepath.Join(env.WorkDir, ".gopath"))
		env.Setenv("GOPROXY", "off")
	})
}

func TestRealRules(t *testing.T) {
	fixtures, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	runScripts(t, "testdata/operator", []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB"}, func(env *testscript.Env) {
		env.Setenv("FIXTURES", fixtures)
	})
}

// runScripts gives all the scripts in a folder one cache, and the named settings of the go command.
func runScripts(t *testing.T, dir string, settings []string, setup func(*testscript.Env)) {
	values, err := exec.Command("go", append([]string{"env"}, settings...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for i, value := range strings.Split(string(values), "\n")[:len(settings)] {
				env.Setenv(settings[i], value)
			}
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("SHUTDOWNLINT_CACHE", cache)
			setup(env)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fields": fields, "mode": mode, "repeat": repeat, "status": status, "windows": windows,
		},
	})
}

// status CODE PROGRAM ARGS... runs a program that must exit with the code and print no stack trace.
func status(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		code = -1
		if exit, ok := err.(*exec.ExitError); ok { //nolint:errorlint // Exec does not wrap it
			code = exit.ExitCode()
		}
	}
	if strconv.Itoa(code) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit code %d, want %s and no stack trace", code, args[0])
	}
}

// fields FILE PATH... checks that JSON has fields such as fix.edits.text. An array stands for its first element.
func fields(ts *testscript.TestScript, _ bool, args []string) {
	for _, path := range args[1:] {
		value := json.RawMessage(ts.ReadFile(args[0]))
		for name := range strings.SplitSeq(path, ".") {
			var array []json.RawMessage
			if json.Unmarshal(value, &array) == nil && len(array) > 0 {
				value = array[0]
			}
			var object map[string]json.RawMessage
			ts.Check(json.Unmarshal(value, &object))
			if value = object[name]; value == nil {
				ts.Fatalf("%s has no field %s", args[0], path)
			}
		}
	}
}

// windows FILE... saves files as Notepad did: with CRLF and a byte-order mark.
func windows(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte("\uFEFF"+strings.ReplaceAll(ts.ReadFile(file), "\n", "\r\n")), 0o666))
	}
}

// mode WANT FILE checks how ls -l would begin.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Lstat(ts.MkAbs(args[1]))
	ts.Check(err)
	if got := info.Mode().String(); !strings.HasPrefix(got, args[0]) {
		ts.Fatalf("%s has mode %s, want %s", args[1], got, args[0])
	}
}

// repeat FILE HEAD COUNT TEXT TAIL writes a long file. In the texts, \n is a line's end.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[2])
	ts.Check(err)
	text := args[1] + strings.Repeat(args[3], count) + args[4]
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, `\n`, "\n")), 0o666))
}

package bundle

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// The two fixtures would panic if both were initialised, since they declare one flag.
const module = `
-- go.mod --
module example.com/m

go 1.26
-- program/main.go --
package main

import ("flag"; "fmt")

var greeting = "hello " + *name
var name = flag.String("name", "program", "")

func init() { fmt.Println("init of program") }
func main() { fmt.Println(greeting) }
-- suite/suite_test.go --
package suite

import ("flag"; "fmt"; "testing")

var name = flag.String("name", "suite", "")

func TestMain(m *testing.M) { fmt.Println("set-up"); m.Run() }
func TestName(t *testing.T) { fmt.Println("hello", *name) }
-- suite/external_test.go --
package suite_test

import "testing"

func TestExternal(t *testing.T) {}
`

func TestEachProcessRunsOneFixture(t *testing.T) {
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(module)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	failing := []byte("package suite_test\n\nimport \"testing\"\n\nfunc TestExternal(t *testing.T) { t.Fail() }\n")
	bundle := Bundle{dir, []string{"program", "suite"}, map[string][]byte{filepath.Join(dir, "suite", "external_test.go"): failing}}
	executable, err := bundle.Link(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]struct {
		start string
		code  int
	}{
		"program": {"init of program\nhello program\n", 0},
		"suite":   {"set-up\nhello suite\n--- FAIL: TestExternal", 1},
		"absent":  {"", 1},
	} {
		cmd := exec.CommandContext(t.Context(), executable)
		cmd.Env = append(cmd.Environ(), Select(folder))
		if out, _ := cmd.Output(); !strings.HasPrefix(string(out), want.start) || cmd.ProcessState.ExitCode() != want.code {
			t.Errorf("%s: %v, and printed\n%s", folder, cmd.ProcessState, out)
		}
	}
}

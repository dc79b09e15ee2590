// Package shell runs programs and lays out files for the end-to-end tests.
package shell

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repository returns a path in the repository, for a test in a folder directly under e2e.
func Repository(t *testing.T, path string) string {
	t.Helper()
	abs, err := filepath.Abs(filepath.Join("..", "..", path))
	Check(t, err)
	return abs
}

// Check ends the test on an error.
func Check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A Shell runs programs in a folder, with more environment variables.
type Shell struct {
	Dir string
	Env []string
}

// Command prepares a program, which is killed if it outlives the test.
func (s Shell) Command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = s.Dir
	cmd.Env = append(cmd.Environ(), s.Env...)
	return cmd
}

// Output is what a program printed.
type Output struct{ Stdout, Stderr string }

// Exits runs a program, and ends the test unless it exits with that code.
func (s Shell) Exits(t *testing.T, code int, program string, args ...string) Output {
	t.Helper()
	out, got := s.Try(t, program, args...)
	if got != code {
		t.Fatalf("%s %s: exit %d, want %d\n%s%s", program, strings.Join(args, " "), got, code, out.Stdout, out.Stderr)
	}
	return out
}

// Run runs a program that must succeed, and returns its standard output.
func (s Shell) Run(t *testing.T, program string, args ...string) string {
	t.Helper()
	return strings.TrimSpace(s.Exits(t, 0, program, args...).Stdout)
}

// Try runs a program, and returns its exit code too.
func (s Shell) Try(t *testing.T, program string, args ...string) (Output, int) {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := s.Command(t, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			t.Fatal(err)
		}
	}
	return Output{stdout.String(), stderr.String()}, cmd.ProcessState.ExitCode()
}

// Read returns the content of a file in the folder.
func (s Shell) Read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(s.Dir, name))
	Check(t, err)
	return string(content)
}

// Write puts files into the folder, by name.
func (s Shell) Write(t *testing.T, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(s.Dir, name)
		Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		Check(t, os.WriteFile(path, []byte(content), 0o600))
	}
}

// Fixtures returns the files that make the matched packages of testdata a module of their own.
func Fixtures(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	testdata := Shell{Dir: Repository(t, "testdata")}
	files := map[string]string{"go.mod": testdata.Read(t, "go.mod"), "go.sum": testdata.Read(t, "go.sum")}
	const ownFolders = "{{if and .Module .Module.Main}}{{.Dir}}{{end}}"
	for dir := range strings.Lines(testdata.Run(t, "go", append([]string{"list", "-deps", "-test", "-f", ownFolders}, patterns...)...)) {
		sources, err := filepath.Glob(filepath.Join(strings.TrimSpace(dir), "*.go"))
		Check(t, err)
		cures, err := filepath.Glob(filepath.Join(strings.TrimSpace(dir), "*.go.cured"))
		Check(t, err)
		for _, source := range append(sources, cures...) {
			name, err := filepath.Rel(testdata.Dir, source)
			Check(t, err)
			files[name] = testdata.Read(t, name)
		}
	}
	return files
}

// Temp returns a shell in a new folder that holds the files.
func Temp(t *testing.T, files map[string]string) Shell {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	Check(t, err)
	s := Shell{Dir: dir}
	s.Write(t, files)
	return s
}

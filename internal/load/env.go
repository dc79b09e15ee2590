package load

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/toolchain"
)

// Env is the part of the go command's environment that loading depends on.
type Env struct {
	GOARCH, GOFLAGS, GOMOD, GOMODCACHE, GOVERSION, GOWORK string
}

// goCommand returns the go command's output, or its own words for what went wrong.
func goCommand(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		return nil, fmt.Errorf("%w; install Go and put it on PATH", err)
	}
	return out, nil
}

func readEnv(dir string) (Env, error) {
	var env Env
	out, err := goCommand(dir, "env", "-json", "GOARCH", "GOFLAGS", "GOMOD", "GOMODCACHE", "GOVERSION", "GOWORK")
	if err != nil {
		return env, err
	}
	if err := json.Unmarshal(out, &env); err != nil {
		return env, fmt.Errorf("reading go env: %w", err)
	}
	return env, env.validate(dir)
}

func (env Env) validate(dir string) error {
	if !env.inModule() && (env.GOWORK == "" || env.GOWORK == "off") {
		return fmt.Errorf("no go.mod in %s or above it; run shutdownlint inside a Go module, or name one with -C DIR", dir)
	}
	for flag := range strings.FieldsSeq(env.GOFLAGS) {
		// With either, the files on disk are not those that the go command builds.
		if name, _, _ := strings.Cut(strings.TrimLeft(flag, `"'-`), "="); name == "overlay" || name == "modfile" {
			return fmt.Errorf("GOFLAGS has -%s, which shutdownlint does not support; leave it out, or run shutdownlint as go vet's -vettool", name)
		}
	}
	return toolchain.Check(env.GOVERSION)
}

func (env Env) inModule() bool { return env.GOMOD != "" && env.GOMOD != os.DevNull }

// expandWorkspace lets ./... mean the modules below, in a folder of a workspace that is in none of
// them. The go command would refuse it there.
func (prog *Program) expandWorkspace() error {
	i := slices.Index(prog.Patterns, "./...")
	if i < 0 || prog.Env.inModule() {
		return nil
	}
	dirs, err := goCommand(prog.Dir, "list", "-m", "-f", "{{.Dir}}")
	var below []string
	for dir := range strings.Lines(string(dirs)) {
		if strings.HasPrefix(dir, prog.Dir+string(filepath.Separator)) {
			below = append(below, strings.TrimRight(dir, "\r\n")+"/...")
		}
	}
	if len(below) > 0 {
		prog.Patterns = slices.Concat(prog.Patterns[:i], below, prog.Patterns[i+1:])
	}
	return err
}

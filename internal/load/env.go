package load

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/toolchain"
)

// Env is the part of the go command's environment that loading depends on.
type Env struct {
	GOARCH, GOMOD, GOMODCACHE, GOVERSION, GOWORK string
}

func readEnv(dir string) (Env, error) {
	var env Env
	cmd := exec.Command("go", "env", "-json", "GOARCH", "GOMOD", "GOMODCACHE", "GOVERSION", "GOWORK")
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return env, errors.New(strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		return env, fmt.Errorf("%w; install Go and put it on PATH", err)
	}
	if err := json.Unmarshal(out, &env); err != nil {
		return env, fmt.Errorf("reading go env: %w", err)
	}
	return env, env.validate(dir)
}

func (env Env) validate(dir string) error {
	if (env.GOMOD == "" || env.GOMOD == os.DevNull) && (env.GOWORK == "" || env.GOWORK == "off") {
		return fmt.Errorf("no go.mod in %s or above it; run shutdownlint inside a Go module, or name one with -C DIR", dir)
	}
	return toolchain.Check(env.GOVERSION)
}

package load

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"runtime"
	"strings"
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
	return env, env.validate(dir, runtime.Version())
}

func (env Env) validate(dir, builtWith string) error {
	if (env.GOMOD == "" || env.GOMOD == os.DevNull) && (env.GOWORK == "" || env.GOWORK == "off") {
		return fmt.Errorf("no go.mod in %s or above it; run shutdownlint inside a Go module, or name one with -C DIR", dir)
	}
	if need, have := language(env.GOVERSION), language(builtWith); have != "" && version.Compare(have, need) < 0 {
		return fmt.Errorf("this binary was built with %s and cannot read the code of %s; install it again with that Go", have, need)
	}
	return nil
}

// language turns a toolchain's name, such as "go1.26.8 X:jsonv2", into "go1.26".
func language(toolchain string) string {
	release, _, _ := strings.Cut(toolchain, " ")
	return version.Lang(release)
}

package gopls

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A goTool is the user's go command, run in our work folder.
type goTool struct {
	GOROOT, GOVERSION string
	dir               string
}

// findGo asks in the working directory, where a go.mod may select a newer toolchain than PATH's.
func findGo(ctx context.Context, work string) (goTool, error) {
	tool := goTool{dir: work}
	out, err := output(exec.CommandContext(ctx, "go", "env", "-json", "GOROOT", "GOVERSION"))
	if err != nil {
		return tool, fmt.Errorf("building gopls needs the go command: %w", err)
	}
	return tool, json.Unmarshal(out, &tool)
}

func (t goTool) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(t.GOROOT, "bin", "go"), args...)
	cmd.Dir = t.dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	return cmd
}

func (t goTool) output(ctx context.Context, args ...string) ([]byte, error) {
	return output(t.command(ctx, args...))
}

func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w\n%s", err, bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}

var sourceError = regexp.MustCompile(`\.go:\d+:\d+: `)

// compile builds the work folder. With -trimpath the build cache serves the next one too.
func compile(ctx context.Context, tool goTool, file, version string, progress io.Writer) error {
	listed, err := tool.output(ctx, "list", "-mod=mod", "-e", "-deps", ".")
	if err != nil {
		return fmt.Errorf("cannot get the modules that gopls needs: %w", err)
	}
	packages := strings.Fields(string(listed))
	fmt.Fprintf(progress, "compiling up to %d packages; the first time takes a minute or two\n", len(packages))

	cmd := tool.command(ctx, "build", "-mod=mod", "-trimpath", "-buildvcs=false", "-v",
		"-ldflags=-X main.version="+version+"+shutdownlint", "-o", file, ".")
	log, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	complaints := follow(log, packages, progress)
	if err = cmd.Wait(); err == nil {
		return nil
	}
	if sourceError.MatchString(complaints) {
		err = errMisfit
	}
	return fmt.Errorf("%w\n%s", err, complaints)
}

// follow counts the packages that `go build -v` names, and returns its first few other lines.
func follow(log io.Reader, packages []string, progress io.Writer) string {
	const step, enough = 50, 12
	var complaints []string
	for lines, done := bufio.NewScanner(log), 0; lines.Scan(); {
		if !slices.Contains(packages, lines.Text()) {
			complaints = append(complaints, lines.Text())
		} else if done++; done%step == 0 {
			fmt.Fprintf(progress, "  %d of %d\n", done, len(packages))
		}
	}
	return strings.Join(complaints[:min(len(complaints), enough)], "\n")
}

// Package gopls builds a gopls with the rules in it, since gopls cannot load analyzers.
package gopls

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/ruleset"
	"github.com/shutdownlint/shutdownlint/internal/toolchain"
)

const module = "golang.org/x/tools/gopls"

// errMisfit is a fault of the joined source, as opposed to the network's or the disk's.
var errMisfit = errors.New("the rules do not fit in")

// A request says which gopls to build.
type request struct {
	output   string
	version  string            // "" for the one that suits the Go in use
	choice   ruleset.Choice    // it holds unless the editor says otherwise
	options  map[string]string // by RULE.option
	progress io.Writer
}

// build writes the gopls to r.output.
func build(ctx context.Context, r request) error {
	output, err := filepath.Abs(r.output)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "shutdownlint-gopls-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	tool, err := findGo(ctx, work)
	if err != nil {
		return err
	}
	tested := suited(tool.GOVERSION)
	if r.version == "" {
		r.version = tested
	}

	fmt.Fprintf(r.progress, "downloading gopls %s and its modules, for %s\n", r.version, tool.GOVERSION)
	src, err := download(ctx, tool, r.version)
	if err != nil {
		return fmt.Errorf("cannot get gopls %s (%s is known to work): %w", r.version, tested, err)
	}
	if err = graft(work, src.Dir, r); err == nil {
		err = compile(ctx, tool, output, src.Version, r.progress)
	}
	if errors.Is(err, errMisfit) && src.Version != tested {
		return fmt.Errorf("the insides of gopls %s are not those that shutdownlint knows; -version %s works with %s: %w",
			src.Version, tested, tool.GOVERSION, err)
	}
	if err == nil {
		fmt.Fprintf(r.progress, "wrote %s; point your editor at it\n", output)
	}
	return err
}

// suited returns the newest gopls that is known to take the rules and that this Go can build.
func suited(goVersion string) string {
	if version.Compare(toolchain.Language(goVersion), "go1.27") >= 0 {
		return "v0.24.0"
	}
	return "v0.23.0"
}

type downloaded struct{ Dir, Version, Error string }

func download(ctx context.Context, tool goTool, query string) (downloaded, error) {
	var src downloaded
	out, err := tool.output(ctx, "mod", "download", "-json", module+"@"+query)
	if jsonErr := json.Unmarshal(out, &src); jsonErr != nil {
		return src, errors.Join(err, jsonErr)
	}
	if src.Error != "" {
		return src, errors.New(strings.TrimSpace(src.Error))
	}
	return src, err
}

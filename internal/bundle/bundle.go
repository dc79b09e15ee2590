// Package bundle links many fixtures, programs and tests alike, into one executable, because each
// link of the Kubernetes libraries takes seconds. A process runs one fixture, and initialises no other.
//
// It serves the project's tests only. Nothing on disk is changed: the go command gets an overlay.
package bundle

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

const variable = "BUNDLED_FIXTURE"

// Select returns the environment entry that makes the executable run the fixture in a folder: its
// tests, with the usual -test flags, or its func main if it has none.
func Select(folder string) string { return variable + "=" + folder }

// A Bundle says what to link.
type Bundle struct {
	Module  string            // absolute
	Folders []string          // relative to Module, with slashes; the packages below one belong to it
	Overlay map[string][]byte // content that stands in for files on disk
}

// Link builds the executable in a scratch folder, and returns its name.
func (b Bundle) Link(ctx context.Context, scratch string) (string, error) {
	files, err := b.sources()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return "", err
	}
	replace := map[string]string{}
	for name, content := range files {
		if replace[name] = ""; content == nil {
			continue
		}
		replace[name] = filepath.Join(scratch, strconv.Itoa(len(replace)))
		if err := os.WriteFile(replace[name], content, 0o600); err != nil {
			return "", err
		}
	}
	overlay, executable := filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, "bundle.exe")
	encoded, _ := json.Marshal(map[string]map[string]string{"Replace": replace})
	if err := os.WriteFile(overlay, encoded, 0o600); err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, "go", "test", "-C", b.Module, "-c", "-vet=off", "-ldflags=-s -w", "-overlay", overlay, "-o", executable, "./"+b.home())
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("linking the fixtures: %w\n%s", err, out)
	}
	return executable, nil
}

// home is the dispatcher's folder. It lies beside the fixtures, so that it may import internal ones.
func (b Bundle) home() string {
	parent := path.Dir(b.Folders[0])
	for _, folder := range b.Folders {
		for parent != "." && !strings.HasPrefix(folder, parent+"/") {
			parent = path.Dir(parent)
		}
	}
	return path.Join(parent, "bundle")
}

// sources returns the overlay that makes the fixtures importable, with the package that imports them.
func (b Bundle) sources() (map[string][]byte, error) {
	config := load.Config{Dir: b.Module, Tests: true, Overlay: b.Overlay, Cache: cache.Default()}
	for _, folder := range b.Folders {
		config.Patterns = append(config.Patterns, "./"+folder+"/...")
	}
	prog, err := load.List(config)
	if err != nil {
		return nil, err
	}
	var lock sync.Mutex
	converted := map[*load.Package]*library{}
	err = prog.Inspect(func(p *load.Package, syntax load.Syntax) {
		for _, folder := range b.Folders {
			if dir := filepath.Join(b.Module, folder); p.Dir == dir || strings.HasPrefix(p.Dir, dir+string(filepath.Separator)) {
				lock.Lock()
				converted[p] = newLibrary(p, syntax, folder, p.Dir == dir)
				lock.Unlock()
			}
		}
	})
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	var entries []*library
	for _, p := range prog.Packages {
		if lib := converted[p]; lib != nil {
			maps.Copy(files, lib.files)
			if lib.IsEntry {
				entries = append(entries, lib)
			}
		}
	}
	files[filepath.Join(b.Module, b.home(), "bundle_test.go")], err = dispatcher(entries)
	return files, err
}

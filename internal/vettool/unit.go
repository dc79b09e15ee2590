package vettool

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/shutdownlint/shutdownlint/internal/toolchain"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

// A unit is the go command's description of one package.
type unit struct{ unitchecker.Config }

func readUnit(file string) (*unit, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var u unit
	if err := json.Unmarshal(data, &u); err != nil {
		return nil, fmt.Errorf("%s is not a package description from go vet: %w", file, err)
	}
	return &u, nil
}

func (u *unit) write(file string) error {
	data, err := json.Marshal(u)
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o600)
}

// cacheWouldHideFindings reports whether the unit is analysed for its facts alone, although a later
// run may ask for its findings. Go 1.26 caches both under one key, and would replay the silence.
func (u *unit) cacheWouldHideFindings() bool {
	// Fixes are cached apart, and would be written straight to files that nobody asked about.
	rewrites := isSet("fix") && !isSet("diff")
	return u.VetxOnly && !rewrites && toolchain.Language(os.Getenv("GOVERSION")) == "go1.26" && u.mayBeAskedFor()
}

// mayBeAskedFor reports whether the unit is what go vet analyses when given its folder, under any tags. Of a
// package with test files that is the variant that includes them, never a copy built for another's tests.
func (u *unit) mayBeAskedFor() bool {
	return u.isOwn() && !strings.HasSuffix(os.Getenv("TOOLEXEC_IMPORTPATH"), ".test]") && !alwaysHasTests(u.Dir)
}

func (u *unit) isOwn() bool {
	return tree.IsOwn(u.ImportPath, u.Dir, &analysis.Module{Path: u.ModulePath, Version: u.ModuleVersion})
}

// alwaysHasTests reports whether a package has a test file of its own that no build tag can take away.
func alwaysHasTests(dir string) bool {
	pkg, err := build.ImportDir(dir, 0)
	return err == nil && slices.ContainsFunc(pkg.TestGoFiles, func(name string) bool {
		text, err := os.ReadFile(filepath.Join(dir, name))
		return err == nil && !buildConstraint.Match(text)
	})
}

var buildConstraint = regexp.MustCompile(`//(go:build|\s*\+build)\s`)

func isSet(name string) bool { return flag.Lookup(name).Value.String() == "true" }

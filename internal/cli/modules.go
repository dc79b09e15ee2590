package cli

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/shutdownlint/shutdownlint/internal/tree"
)

const everything = "./..."

// moduleRoots takes the patterns of the form DIR/... apart at the modules below DIR. It returns the folders
// in which to check ./... , each before those below it, and the other patterns.
func moduleRoots(cwd string, patterns []string) (roots, others []string, err error) {
	for _, pattern := range patterns {
		dir, wild := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		if !wild || strings.Contains(dir, "...") || !strings.HasPrefix(dir, ".") && !filepath.IsAbs(dir) {
			others = append(others, pattern)
			continue
		}
		found, err := modulesIn(tree.Resolve(cwd, dir))
		if err != nil {
			return nil, nil, err
		}
		roots = append(roots, found...)
	}
	slices.Sort(roots)
	return slices.Compact(roots), others, nil
}

// modulesIn returns a folder itself if it lies in a module, and the modules below it. It passes over what ./... does.
func modulesIn(top string) (roots []string, err error) {
	if tree.Module(top) != "" {
		roots = append(roots, top)
	}
	err = fs.WalkDir(os.DirFS(top), ".", func(path string, entry fs.DirEntry, err error) error {
		dir := filepath.Join(top, path)
		switch {
		case err != nil:
			return fmt.Errorf("looking for modules in %s: %w", top, err)
		case path == "." || !entry.IsDir():
		case strings.ContainsAny(entry.Name()[:1], "._") || slices.Contains([]string{"testdata", "vendor", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case tree.Has(dir, "go.mod"):
			roots = append(roots, dir)
		}
		return nil
	})
	if err == nil && len(roots) == 0 {
		err = fmt.Errorf("no go.mod in %s, above it or below it; run shutdownlint in a Go project, or name one with -C DIR", top)
	}
	return roots, err
}

// isOutsideWorkspace reports whether a go.work holds for a module's folder, and does not list it. What
// goes wrong here is left for the loader to tell.
func isOutsideWorkspace(module string) bool {
	out, _ := exec.Command("go", "env", "-C", module, "GOWORK").Output()
	name := strings.TrimSpace(string(out))
	text, err := os.ReadFile(name)
	if err != nil {
		return false
	}
	work, err := modfile.ParseWork(name, text, nil)
	return err == nil && !slices.ContainsFunc(work.Use, func(use *modfile.Use) bool {
		return tree.Relative(module, tree.Resolve(filepath.Dir(name), use.Path)) == "."
	})
}

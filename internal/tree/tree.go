// Package tree answers where a file lies: in which module, and how far from a folder.
package tree

import (
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Upward yields an absolute folder and then those above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != filepath.Dir(at); {
			at = filepath.Dir(at)
		}
	}
}

// Has reports whether a folder has an entry of that name.
func Has(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// Module returns the root of the module that an absolute folder lies in, or "".
func Module(dir string) string {
	for dir := range Upward(dir) {
		if Has(dir, "go.mod") {
			return dir
		}
	}
	return ""
}

// Relative names an absolute path as seen from a folder, with slashes. Either may go through a symbolic link.
func Relative(dir, path string) string {
	name, err := filepath.Rel(dir, path)
	if !filepath.IsLocal(name) {
		name, err = filepath.Rel(resolved(dir), filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path)))
	}
	if err != nil {
		name = path // on another drive
	}
	return filepath.ToSlash(name)
}

// Resolve is the inverse of Relative.
func Resolve(dir, name string) string {
	switch name = filepath.FromSlash(name); {
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	case filepath.IsLocal(name):
		return filepath.Join(dir, name)
	}
	return filepath.Join(resolved(dir), name)
}

func resolved(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	return dir
}

var downloaded = regexp.MustCompile(`@v\d|/vendor/`)

// IsOwn reports whether the package at an import path, with a folder or file at path, is the user's: it belongs to a
// main module, or to one that a directory replaces. Hosts disagree on Module.Main and Module.Replace, so neither is read.
func IsOwn(importPath, path string, module *analysis.Module) bool {
	if module == nil || module.Path == "" {
		return strings.HasPrefix(importPath, "command-line-arguments")
	}
	return module.Version == "" || !downloaded.MatchString(filepath.ToSlash(path))
}

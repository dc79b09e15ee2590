package fix

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// protected says why a file must not be changed, or returns "". A link counts as its target.
func protected(file string, src []byte, moduleCache string) string {
	target, _ := filepath.EvalSymlinks(file)
	if moduleCache, err := filepath.EvalSymlinks(moduleCache); err == nil && strings.HasPrefix(target, moduleCache+string(filepath.Separator)) {
		return "the file is in the module cache"
	}
	for dir := filepath.Dir(target); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "modules.txt")); err == nil && filepath.Base(dir) == "vendor" {
			return "the file is vendored"
		}
	}
	if header, _ := parser.ParseFile(token.NewFileSet(), "", src, parser.PackageClauseOnly|parser.ParseComments); ast.IsGenerated(header) {
		return "the file is generated"
	}
	return ""
}

// Write makes the change, or leaves the file as it is and says why. At no moment is the file
// anything but its old or its new content.
func (c Change) Write() error {
	target, err := filepath.EvalSymlinks(c.File)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if info.Mode()&0o200 == 0 {
		return errors.New("it is read-only; make it writable and run again")
	}
	return install(target, func(temp *os.File) error {
		keepOwner(temp, info)
		if err := fill(temp, c.New, info.Mode()); err != nil {
			return err
		}
		if now, err := os.ReadFile(target); err != nil || !bytes.Equal(now, c.Old) {
			return cmp.Or(err, errors.New("it changed while it was being analysed; run again"))
		}
		return nil
	})
}

// Create writes a new file, which is never seen in part.
func Create(file string, content []byte) error {
	return install(file, func(temp *os.File) error { return fill(temp, content, 0o644) })
}

// install has a temporary file prepared, and renames it.
func install(file string, prepare func(temp *os.File) error) error {
	// The go command ignores a name with a leading dot, should a kill leave this file behind.
	temp, err := os.CreateTemp(filepath.Dir(file), ".shutdownlint-*.tmp")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	if err := cmp.Or(prepare(temp), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), file)
}

func fill(file *os.File, content []byte, mode fs.FileMode) error {
	_, err := file.Write(content)
	return cmp.Or(err, file.Chmod(mode), file.Sync())
}

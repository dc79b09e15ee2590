package load

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/shutdownlint/shutdownlint/internal/cache"
)

// A File is a Go source file.
type File struct {
	Name    string
	Content []byte // as it was read; set for the user's own files only
}

// typesFormat covers all in this binary that decides a dependency's cached types. Change the
// number when the way that they are checked changes.
var typesFormat = sync.OnceValue(func() string {
	format := "types 2 " + runtime.Version()
	if info, ok := debug.ReadBuildInfo(); ok {
		if i := slices.IndexFunc(info.Deps, func(m *debug.Module) bool { return m.Path == "golang.org/x/tools" }); i >= 0 {
			format += info.Deps[i].Version
		}
	}
	return format
})

// digest sets the package's key, once its imports have theirs.
func (prog *Program) digest(p *Package) {
	parts := []string{typesFormat(), prog.Env.GOVERSION, prog.Env.GOARCH, p.ID, p.GoVersion(), os.Getenv("CGO_CFLAGS")}
	if p.Module != nil {
		parts = append(parts, p.Module.Path, p.Module.Version)
	}
	for _, dep := range p.Deps {
		parts = append(parts, string(dep.Key[:]))
	}
	files := slices.Clone(p.Files)
	for _, name := range p.cFiles {
		files = append(files, &File{Name: name})
	}
	for _, file := range files {
		stamp, err := prog.stamp(p, file)
		if err != nil {
			p.fail(err)
		}
		parts = append(parts, file.Name, stamp)
	}
	p.Key = cache.KeyOf(parts...)
	if p.Own {
		p.Beside = prog.digestLeftOut(p)
	}
}

func (prog *Program) digestLeftOut(p *Package) cache.Key {
	names := p.ignored
	if !prog.Tests {
		tests, _ := fs.Glob(os.DirFS(p.Dir), "*_test.go")
		for _, name := range tests {
			names = append(names, filepath.Join(p.Dir, name))
		}
	}
	var parts []string
	for _, name := range names {
		content, _ := os.ReadFile(name) // one that cannot be read takes no names
		parts = append(parts, name, string(content))
	}
	return cache.KeyOf(parts...)
}

// stamp stands for a file's content. Nobody edits GOROOT or the module cache, so size and time do there.
func (prog *Program) stamp(p *Package, file *File) (string, error) {
	if !p.Own && (p.Module == nil || strings.HasPrefix(p.Dir, prog.Env.GOMODCACHE)) {
		info, err := os.Stat(file.Name)
		if err != nil {
			return "", err
		}
		return fmt.Sprint(info.Size(), info.ModTime().UnixNano()), nil
	}
	content, err := prog.read(file)
	if p.Own {
		file.Content = content
	}
	sum := sha256.Sum256(content)
	return string(sum[:]), err
}

func (prog *Program) read(file *File) ([]byte, error) {
	if file.Content != nil {
		return file.Content, nil
	}
	if content, ok := prog.Overlay[file.Name]; ok {
		return content, nil
	}
	return os.ReadFile(file.Name)
}

// GoVersion returns the language of the package's module, such as "go1.26", or "" for the newest.
func (p *Package) GoVersion() string {
	if p.Module == nil || p.Module.GoVersion == "" {
		return ""
	}
	return "go" + p.Module.GoVersion
}

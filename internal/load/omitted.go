package load

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const envtestPath = "sigs.k8s.io/controller-runtime/pkg/envtest"

var buildTag = regexp.MustCompile(`!?[\w.]+`)

// Omissions is code under a pattern such as ./... that the go command passes over without a word.
type Omissions struct {
	Modules []string // the folders of nested modules
	Suites  []string // files that use envtest behind a build tag
	Tags    []string // those tags
}

// Unmatched returns the patterns with a wildcard that no package matches.
func (prog *Program) Unmatched() []string {
	return slices.DeleteFunc(slices.Clone(prog.Patterns), func(pattern string) bool {
		prefix, _, wild := strings.Cut(pattern, "...")
		return slices.ContainsFunc(prog.Packages, func(p *Package) bool {
			if !p.Root || !wild || p.ID == pattern {
				return p.Root
			}
			if isLocal(prefix) {
				return strings.HasPrefix(p.Dir, prog.abs(prefix))
			}
			return strings.HasPrefix(p.Path+"/", prefix)
		})
	})
}

func isLocal(pattern string) bool { return strings.HasPrefix(pattern, ".") || filepath.IsAbs(pattern) }

func (prog *Program) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(prog.Dir, path)
}

// Omitted walks the folders that the patterns cover.
func (prog *Program) Omitted() Omissions {
	s := survey{prog: prog, listed: map[string]bool{}, envtest: map[string]bool{envtestPath: true}, tags: map[string]bool{}}
	for _, p := range prog.Packages {
		if p.Root && p.Module != nil {
			s.listed[p.Module.Dir] = true
		}
		if p.Own {
			for _, file := range p.Files {
				s.listed[file.Name] = true
			}
			if p.ForTest == "" && slices.ContainsFunc(p.Deps, func(dep *Package) bool { return s.envtest[dep.Path] }) {
				s.envtest[p.Path] = true
			}
		}
	}
	for _, pattern := range prog.Patterns {
		if dir, ok := strings.CutSuffix(pattern, "/..."); ok && isLocal(dir) {
			s.walk(prog.abs(dir))
		}
	}
	s.Tags = slices.Sorted(maps.Keys(s.tags))
	return s.Omissions
}

type survey struct {
	Omissions
	prog    *Program
	listed  map[string]bool // files, and folders of modules, that have been accounted for
	envtest map[string]bool // import paths: envtest, and the user's harnesses around it
	tags    map[string]bool
}

func (s *survey) walk(dir string) {
	entries, _ := os.ReadDir(dir)
	if !s.listed[dir] && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" }) {
		s.listed[dir] = true
		if hasGoFile(dir) {
			s.Modules = append(s.Modules, dir)
		}
		return
	}
	for _, entry := range entries {
		switch name, path := entry.Name(), filepath.Join(dir, entry.Name()); {
		case name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor":
		case entry.IsDir():
			s.walk(path)
		case !s.listed[path] && strings.HasSuffix(name, ".go") && (s.prog.Tests || !strings.HasSuffix(name, "_test.go")):
			s.listed[path] = true
			s.inspect(path)
		}
	}
}

// hasGoFile tells a module from a Hugo site, which has a go.mod too.
func hasGoFile(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return strings.HasSuffix(e.Name(), ".go") || e.IsDir() && hasGoFile(filepath.Join(dir, e.Name()))
	})
}

func (s *survey) inspect(path string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly|parser.ParseComments)
	if err != nil || !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return s.envtest[strings.Trim(spec.Path.Value, "\"`")] }) {
		return
	}
	tags := wantedTags(file)
	if len(tags) > 0 {
		s.Suites = append(s.Suites, path)
	}
	for _, tag := range tags {
		s.tags[tag] = true
	}
}

// wantedTags returns the tags that the file's constraint asks for and a user could give.
func wantedTags(file *ast.File) (tags []string) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil && comment.Pos() < file.Package {
				tags = append(tags, buildTag.FindAllString(expr.String(), -1)...)
			}
		}
	}
	return slices.DeleteFunc(tags, func(tag string) bool { return tag[0] == '!' || tag == "ignore" || isPlatform(tag) })
}

// isPlatform asks go/build, which shows its list of systems only through the file names that it rejects.
func isPlatform(tag string) bool {
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	matches, _ := nowhere.MatchFile("", "x_"+tag+".go")
	return tag == "unix" || !matches && !strings.Contains(tag, "_")
}

package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Qualified returns how a member of a package is spelt at a position, such as "time.Second". Where
// the file lacks the import or it is hidden there, the fix adds one, under the first free name of
// those given, which default to the last element of the path.
func (f *Fix) Qualified(at token.Pos, importPath, member string, names ...string) string {
	if spelt, ok := f.Imported(at, importPath, member); ok || f.spoiled {
		return spelt
	}
	if f.added[importPath] == "" {
		if len(names) == 0 {
			names = []string{path.Base(importPath)}
		}
		f.added[importPath] = f.pick(names, func(name string) bool {
			return Lookup(f.pass, at, name) == nil && f.pass.TypesInfo.Scopes[f.file].Lookup(name) == nil &&
				!source.SiblingsOf(f.pass).Declare(name)
		})
	}
	return f.added[importPath] + "." + member
}

// Imported is Qualified for a package that the file already imports. It adds nothing.
func (f *Fix) Imported(at token.Pos, importPath, member string) (string, bool) {
	if f.spoiled {
		return "", false
	}
	for _, spec := range f.file.Imports {
		pkg := f.pass.TypesInfo.PkgNameOf(spec)
		if pkg == nil || pkg.Imported().Path() != importPath {
			continue
		}
		if obj := Lookup(f.pass, at, member); pkg.Name() == "." && obj != nil && obj.Pkg() == pkg.Imported() {
			return member, true
		}
		if Lookup(f.pass, at, pkg.Name()) == pkg {
			return pkg.Name() + "." + member, true
		}
	}
	return "", false
}

func (f *Fix) updateImports() {
	var kept []*ast.ImportSpec
	orphans := f.orphanedImports()
	for _, spec := range f.file.Imports {
		if !slices.Contains(orphans, spec) && spec.Path.Value != `"C"` {
			kept = append(kept, spec)
		}
	}
	for _, importPath := range slices.Sorted(maps.Keys(f.added)) {
		f.addImport(kept, importPath)
	}
	for _, spec := range orphans {
		if decl := f.declOf(spec); len(decl.Specs) == 1 && !f.HasComments(decl) {
			f.Delete(decl)
		} else {
			f.Delete(spec)
		}
	}
}

func (f *Fix) declOf(spec ast.Spec) *ast.GenDecl {
	for _, decl := range f.file.Decls {
		if imports, ok := decl.(*ast.GenDecl); ok && slices.Contains(imports.Specs, spec) {
			return imports
		}
	}
	return nil
}

// orphanedImports returns the imports whose every use is edited away.
func (f *Fix) orphanedImports() []*ast.ImportSpec {
	uses := importUses(f.pass, f.file)
	return slices.DeleteFunc(slices.Clone(f.file.Imports), func(spec *ast.ImportSpec) bool {
		names := uses[f.pass.TypesInfo.PkgNameOf(spec)]
		return len(names) == 0 || slices.ContainsFunc(names, f.survives)
	})
}

// importUses returns the names that use each of a file's imports, dot imports too.
func importUses(pass *analysis.Pass, file *ast.File) map[*types.PkgName][]*ast.Ident {
	type question struct{ *ast.File }
	return source.Remembered(pass, question{file}, func() map[*types.PkgName][]*ast.Ident {
		dotted := map[*types.Package]types.Object{}
		for _, spec := range file.Imports {
			if pkg := pass.TypesInfo.PkgNameOf(spec); pkg != nil && pkg.Name() == "." {
				dotted[pkg.Imported()] = pkg
			}
		}
		uses := map[*types.PkgName][]*ast.Ident{}
		for n := range ast.Preorder(file) {
			id, _ := n.(*ast.Ident)
			obj := pass.TypesInfo.Uses[id]
			if obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
				obj = dotted[obj.Pkg()]
			}
			if pkg, ok := obj.(*types.PkgName); ok {
				uses[pkg] = append(uses[pkg], id)
			}
		}
		return uses
	})
}

// survives reports whether the edits leave the name in place or write it anew.
func (f *Fix) survives(id *ast.Ident) bool {
	start, end := f.span(id)
	if !slices.ContainsFunc(f.edits, func(e splice) bool { return e.start <= start && end <= e.end }) {
		return true
	}
	word := regexp.MustCompile(`(^|[^.\w])` + regexp.QuoteMeta(id.Name) + `\b`)
	return slices.ContainsFunc(f.edits, func(e splice) bool { return word.MatchString(e.text) })
}

// addImport puts the import in order, into the group that holds the most similar path.
func (f *Fix) addImport(existing []*ast.ImportSpec, importPath string) {
	line := strconv.Quote(importPath)
	if name := f.added[importPath]; name != path.Base(importPath) {
		line = name + " " + line
	}
	if len(existing) == 0 {
		f.InsertAfter(f.file.Name, "\nimport "+line)
		return
	}
	nearest := slices.MaxFunc(existing, func(a, b *ast.ImportSpec) int {
		return likeness(pathOf(a), importPath) - likeness(pathOf(b), importPath)
	})
	group := f.groupOf(existing, nearest)
	last := group[len(group)-1]
	switch decl := f.declOf(nearest); {
	case f.line(decl.Pos()) == f.line(nearest.Pos()):
		f.InsertAfter(decl, "import "+line)
	case isStandard(importPath) && !isStandard(pathOf(nearest)):
		f.InsertBefore(group[0], line+"\n")
	case !isStandard(importPath) && isStandard(pathOf(nearest)):
		f.InsertAfter(last, "\n"+line)
	case pathOf(last) <= importPath:
		f.InsertAfter(last, line)
	default:
		f.InsertBefore(group[slices.IndexFunc(group, func(s *ast.ImportSpec) bool { return pathOf(s) > importPath })], line)
	}
}

// groupOf returns the run of imports on adjacent lines, which gofmt sorts, that holds member.
func (f *Fix) groupOf(specs []*ast.ImportSpec, member *ast.ImportSpec) []*ast.ImportSpec {
	all := f.file.Imports
	first := slices.Index(all, member)
	last := first
	for first > 0 && f.line(all[first-1].End())+1 == f.line(all[first].Pos()) {
		first--
	}
	for last+1 < len(all) && f.line(all[last].End())+1 == f.line(all[last+1].Pos()) {
		last++
	}
	return slices.DeleteFunc(slices.Clone(all[first:last+1]), func(s *ast.ImportSpec) bool { return !slices.Contains(specs, s) })
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

func isStandard(importPath string) bool {
	host, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(host, ".")
}

func likeness(a, b string) int {
	if isStandard(a) != isStandard(b) {
		return -1
	}
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

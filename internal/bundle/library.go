package bundle

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/load"
)

// A library is a fixture's package, rewritten so that it can be imported: it is not called main,
// its tests are in ordinary files, and it is initialised only in the fixture's own process.
type library struct {
	Path, Folder      string
	IsEntry           bool // it is the package in the fixture's folder itself, or its external test
	Tests             []string
	HasMain, HasSetUp bool // func main, func TestMain

	files      map[string][]byte // nil for one that is gone
	pkg        *types.Package
	insertions []insertion
	imports    []string
	added      strings.Builder // declarations, for a file of their own
}

type insertion struct {
	pos  token.Pos
	text string
}

func newLibrary(p *load.Package, syntax load.Syntax, folder string, isEntry bool) *library {
	lib := &library{Path: p.Path, Folder: folder, IsEntry: isEntry, files: map[string][]byte{}, pkg: p.Types}
	dir := p.Dir
	if p.Path == p.ForTest+"_test" {
		lib.Path, dir = p.ForTest+"/external", filepath.Join(dir, "external")
	}
	for _, initializer := range syntax.Info.InitOrder {
		if syntax.Info.Types[initializer.Rhs].Value == nil {
			lib.guardInitializer(initializer)
		}
	}
	suffix := ""
	if p.Types.Name() == "main" {
		suffix = "program"
	}
	for i, file := range syntax.Files {
		name := p.Files[i].Name
		lib.insertions = append(lib.insertions, insertion{file.Name.End(), suffix})
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil {
				lib.note(fn, strings.HasSuffix(name, "_test.go"))
			}
		}
		renamed := strings.Replace(filepath.Base(name), "_test.go", "_test_.go", 1)
		lib.files[name] = nil
		lib.files[filepath.Join(dir, renamed)] = lib.rewrite(file, syntax.Text[name].Bytes)
	}
	lib.files[filepath.Join(dir, "bundled.go")] = lib.supplement(p.Types.Name() + suffix)
	return lib
}

func (lib *library) note(fn *ast.FuncDecl, inTest bool) {
	switch name := fn.Name.Name; {
	case name == "init":
		lib.insertions = append(lib.insertions, insertion{fn.Body.Lbrace + 1, "if !bundledIsSelected() { return };"})
	case name == "main" && lib.pkg.Name() == "main":
		lib.HasMain = true
		lib.added.WriteString("func BundledMain() { main() }\n")
	case name == "TestMain" && inTest:
		lib.HasSetUp = true
	case strings.HasPrefix(name, "Test") && inTest:
		lib.Tests = append(lib.Tests, name)
	}
}

// guardInitializer keeps the order of initialisation, and the lines:
//
//	var x = func() (v T) { if bundledIsSelected() { v = f() }; return }()
func (lib *library) guardInitializer(initializer *types.Initializer) {
	var names, results []string
	for i, v := range initializer.Lhs {
		name := fmt.Sprintf("bundled%d_%d", len(lib.insertions), i)
		fmt.Fprintf(&lib.added, "type %sType = %s\n", name, types.TypeString(v.Type(), lib.qualifier))
		names, results = append(names, name), append(results, name+" "+name+"Type")
	}
	head := fmt.Sprintf("func() (%s) { if bundledIsSelected() { %s = ", strings.Join(results, ", "), strings.Join(names, ", "))
	lib.insertions = append(lib.insertions, insertion{initializer.Rhs.Pos(), head}, insertion{initializer.Rhs.End(), " }; return }()"})
}

func (lib *library) qualifier(pkg *types.Package) string {
	if pkg == lib.pkg {
		return ""
	}
	if !slices.Contains(lib.imports, pkg.Path()) {
		lib.imports = append(lib.imports, pkg.Path())
	}
	return fmt.Sprint("bundledImport", slices.Index(lib.imports, pkg.Path()))
}

func (lib *library) rewrite(file *ast.File, src []byte) (out []byte) {
	slices.SortStableFunc(lib.insertions, func(a, b insertion) int { return cmp.Compare(a.pos, b.pos) })
	copied := 0
	for _, in := range lib.insertions {
		if file.FileStart <= in.pos && in.pos <= file.FileEnd {
			offset := int(in.pos - file.FileStart)
			out, copied = append(append(out, src[copied:offset]...), in.text...), offset
		}
	}
	return append(out, src[copied:]...)
}

func (lib *library) supplement(name string) []byte {
	src := fmt.Appendf(nil, "package %s\nimport bundledOS \"os\"\n", name)
	for i, path := range lib.imports {
		src = fmt.Appendf(src, "import bundledImport%d %q\n", i, path)
	}
	return fmt.Appendf(src, "func bundledIsSelected() bool { return bundledOS.Getenv(%q) == %q }\n%s", variable, lib.Folder, &lib.added)
}

package ruletest

import (
	"flag"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

var moreLibraries = flag.String("libraries", "", "TestModel: the `folder` of a module that requires libraries which the fixtures lack")

// excused holds the names that neither of the fixtures' versions has, with the reason.
var excused = map[string]string{
	model.Workqueue + ".Interface.ShutDownWithDrain": "in client-go between the two versions, before the queues were generic",
	model.Workqueue + ".Type.ShutDownWithDrain":      "likewise",

	model.Cache + ".Cache.Start":                                       "promoted, and looked up by this type where it is in an interface of the user's",
	model.ClientGo + "/tools/cache.SharedIndexInformer.Run":            "likewise",
	model.ClientGo + "/tools/cache.SharedIndexInformer.RunWithContext": "likewise",
}

// A library is what the fixtures' modules hold of the code that the model describes.
type library struct {
	modules []string
	symbols map[model.Symbol][]types.Object // one for each version
}

// TestModel requires that each name in the model stands for something in the real library, in the
// fixtures' current or old version of it. With -v it lists the libraries that they lack.
func TestModel(t *testing.T) {
	lib := library{symbols: map[model.Symbol][]types.Object{}}
	for _, name := range types.Universe.Names() {
		lib.symbols["builtin."+model.Symbol(name)] = []types.Object{types.Universe.Lookup(name)}
	}
	for _, module := range []string{testdata(t), filepath.Join(testdata(t), "legacy"), *moreLibraries} {
		if module != "" {
			lib.load(t, module)
		}
	}
	var lacking []string
	for _, row := range model.Rows() {
		if !lib.has(importPath(row.Owner)) && !lib.hasBelow(row.Owner) {
			lacking = append(lacking, importPath(row.Owner))
			continue
		}
		for _, name := range row.Names {
			if fault := lib.fault(row, name); fault != "" && excused[string(row.Owner)+"."+name] == "" {
				t.Errorf("%s.%s %s", row.Owner, name, fault)
			}
		}
	}
	slices.Sort(lacking)
	t.Logf("of %d rows, %d are not checked, for lack of %s", len(model.Rows()), len(lacking), strings.Join(slices.Compact(lacking), " "))

	for _, wrong := range []model.Row{
		{Owner: "context", Names: []string{"WithCancle"}},
		{Owner: model.Manager + "s", Names: []string{"*"}},
		{Owner: "time", Names: []string{"AfterFunc"}, Arg: 2},
	} {
		if !lib.has(importPath(wrong.Owner)) || lib.fault(wrong, wrong.Names[0]) == "" {
			t.Errorf("the wrong row %v would pass", wrong)
		}
	}
}

// importPath returns an owner without its type or its /... ending.
func importPath(owner model.Symbol) string {
	if tree, ok := strings.CutSuffix(string(owner), "/..."); ok {
		return tree
	}
	parent, last := filepath.Split(string(owner))
	name, _, _ := strings.Cut(last, ".")
	return parent + name
}

// has reports whether the package is in the standard library, or would be in one of the modules.
func (l *library) has(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return !strings.Contains(host, ".") || slices.ContainsFunc(l.modules, func(module string) bool {
		rest, inside := strings.CutPrefix(path+"/", module+"/")
		return inside && !otherMajor.MatchString(rest) || path+"/v2" == module
	})
}

// hasBelow reports whether the owner is a tree of modules, of which the fixtures use one.
func (l *library) hasBelow(owner model.Symbol) bool {
	tree, ok := strings.CutSuffix(string(owner), "...")
	return ok && slices.ContainsFunc(l.modules, func(module string) bool { return strings.HasPrefix(module, tree) })
}

var otherMajor = regexp.MustCompile(`^v\d+/`)

func (l *library) load(t *testing.T, dir string) {
	goMod, err := modfile.Parse("go.mod", read(t, filepath.Join(dir, "go.mod")), nil)
	check(t, err)
	var here library
	for _, required := range goMod.Require {
		here.modules = append(here.modules, required.Mod.Path)
	}
	l.modules = append(l.modules, here.modules...)
	// A pattern would match packages whose own imports go.mod lacks, so a tree is known by what the fixtures import.
	importer := "package importer\n"
	for _, row := range model.Rows() {
		path := importPath(row.Owner)
		for _, path := range []string{path, path + "/v2"} { // the model gives some major versions one path
			if here.has(path) && !strings.HasSuffix(string(row.Owner), "/...") {
				importer += "import _ " + strconv.Quote(path) + "\n"
			}
		}
	}
	overlay := map[string][]byte{filepath.Join(dir, "importer", "importer.go"): []byte(importer)}
	prog, err := load.List(load.Config{Dir: dir, Patterns: []string{"./..."}, Tests: true, Overlay: overlay})
	check(t, err)
	for _, p := range prog.Packages {
		prog.Need(p, func(*load.Package) {})
	}
	prog.Select(func(p *load.Package) bool { return p.Own }) // their imports are declared in full
	prog.Walk(prog.Declare)
	for _, p := range prog.Packages {
		for _, name := range p.Types.Scope().Names() {
			l.add(p.Types.Scope().Lookup(name))
		}
	}
}

// add notes a declaration, with the methods and fields of a type.
func (l *library) add(obj types.Object) {
	note := func(s model.Symbol, obj types.Object) { l.symbols[s] = append(l.symbols[s], obj) }
	note(model.SymbolOf(obj), obj)
	named, ok := obj.Type().(*types.Named)
	if !ok || named.Obj() != obj {
		return
	}
	for method := range named.Methods() {
		note(model.SymbolOf(method), method)
	}
	switch underlying := named.Underlying().(type) {
	case *types.Interface:
		for method := range underlying.ExplicitMethods() {
			note(model.SymbolOf(method), method)
		}
	case *types.Struct:
		for field := range underlying.Fields() {
			note(model.TypeSymbol(named)+"."+model.Symbol(field.Name()), field)
		}
	}
}

// fault says what is wrong with one name of a row, or returns "".
func (l *library) fault(row model.Row, name string) string {
	objects := l.symbols[row.Owner+"."+model.Symbol(name)]
	if strings.HasSuffix(name, "*") || strings.HasSuffix(string(row.Owner), "/...") {
		for symbol, versions := range l.symbols {
			if row.Matches(name, symbol) {
				objects = append(objects, versions...)
			}
		}
	}
	switch {
	case len(objects) == 0:
		return "names nothing"
	case row.Arg != model.ByType && !slices.ContainsFunc(objects, func(obj types.Object) bool { return hasArgument(obj, row.Arg) }):
		return "has fewer arguments than its row takes"
	}
	return ""
}

func hasArgument(obj types.Object, index int) bool {
	signature, ok := obj.Type().Underlying().(*types.Signature)
	if ok && signature.Recv() != nil {
		index--
	}
	return ok && (signature.Variadic() || index < signature.Params().Len())
}

package mir

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// closure is a package's fact.
type closure struct {
	Units []*Unit
	// Below has the units of all that the package imports from the user's module, because go vet and
	// gopls hand a pass the package facts of its direct imports only.
	Below []*Unit
}

func (*closure) AFact() {}

func (c *closure) String() string { return fmt.Sprintf("%d units", len(c.Units)+len(c.Below)) }

// WithoutImports is the fact for a host that hands on those of indirect imports too.
func (c *closure) WithoutImports() analysis.Fact { return &closure{Units: c.Units} }

// A unitID is a package's path, and whether its tests are meant.
type unitID struct {
	path string
	test bool
}

// An importer lists the units that a package sees, each after those that it imports.
type importer struct {
	pass      *analysis.Pass
	available map[unitID]*Unit // nil once it is listed
	listed    []*Unit
	own       []*Unit
	askedAll  bool
}

func newImporter(pass *analysis.Pass) *importer {
	im := &importer{pass: pass, available: map[unitID]*Unit{}}
	for _, pkg := range pass.Pkg.Imports() {
		var fact closure
		pass.ImportPackageFact(pkg, &fact)
		im.offer(fact.Units)
		im.offer(fact.Below)
	}
	return im
}

func (im *importer) offer(units []*Unit) {
	for _, u := range units {
		if _, known := im.available[unitID{u.Path, u.Test}]; !known {
			im.available[unitID{u.Path, u.Test}] = u
		}
	}
}

// add lists one of the package's own units behind its imports, and returns all that is listed.
func (im *importer) add(unit *Unit, imports []string) []*Unit {
	imports = slices.DeleteFunc(slices.Clone(imports), func(path string) bool {
		_, own := im.available[unitID{path, false}]
		_, tests := im.available[unitID{path, true}]
		return !own && !tests
	})
	unit.Imports = strings.Join(imports, " ")
	for _, path := range imports {
		im.list(unitID{path, false})
		if path+"_test" == unit.Path { // only its external tests see a package's tests
			im.list(unitID{path, true})
		}
	}
	im.listed, im.own = append(im.listed, unit), append(im.own, unit)
	return im.listed
}

func (im *importer) list(id unitID) {
	if _, known := im.available[id]; !known && !id.test && !im.askedAll {
		im.askedAll = true
		for _, f := range im.pass.AllPackageFacts() {
			im.offer(f.Fact.(*closure).Units)
		}
	}
	if u := im.available[id]; u != nil {
		im.available[id] = nil
		for path := range strings.FieldsSeq(u.Imports) {
			im.list(unitID{path, false})
		}
		im.listed = append(im.listed, u.shared())
	}
}

func (im *importer) fact() *closure {
	return &closure{im.own, slices.DeleteFunc(slices.Clone(im.listed), func(u *Unit) bool { return slices.Contains(im.own, u) })}
}

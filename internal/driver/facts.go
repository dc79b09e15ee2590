package driver

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/load"
)

// A factSet holds the facts about one package and its objects, in the order of their export.
type factSet struct {
	index map[factKey]int
	list  []analysis.ObjectFact // Object is nil in a fact about the package
}

type factKey struct {
	object types.Object
	kind   reflect.Type
}

// A storedFact is a fact apart from any one type-checking of its package.
type storedFact struct {
	Object objectName // zero in a fact about the package
	Fact   analysis.Fact
}

// An objectName names a package-level object, or a method of one. Unlike an objectpath, it means the
// same with the package's tests and without.
type objectName struct{ Name, Method string }

func nameOf(object types.Object) (name objectName, ok bool) {
	if object.Parent() == object.Pkg().Scope() {
		return objectName{Name: object.Name()}, true
	}
	if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil {
		receiver := types.Unalias(method.Signature().Recv().Type())
		if pointer, ok := receiver.(*types.Pointer); ok {
			receiver = types.Unalias(pointer.Elem())
		}
		if named, ok := receiver.(*types.Named); ok && named.Obj().Parent() == object.Pkg().Scope() {
			return objectName{named.Obj().Name(), method.Name()}, true
		}
	}
	return objectName{}, false
}

func (n objectName) in(pkg *types.Package) types.Object {
	object := pkg.Scope().Lookup(n.Name)
	if object == nil || n.Method == "" {
		return object
	}
	// One that is only promoted here was declared by a test.
	if method, path, _ := types.LookupFieldOrMethod(object.Type(), true, pkg, n.Method); len(path) == 1 {
		return method
	}
	return nil
}

// A repeating fact carries those of its package's imports, for hosts that hand on no others. This one does.
type repeating interface{ WithoutImports() analysis.Fact }

func registerFacts(rules []*analysis.Analyzer) {
	for _, a := range withRequirements(rules) {
		for _, fact := range a.FactTypes {
			gob.Register(fact)
		}
	}
}

func newFactSet() *factSet { return &factSet{index: map[factKey]int{}} }

func (s *factSet) put(object types.Object, fact analysis.Fact) {
	key := factKey{object, reflect.TypeOf(fact)}
	if i, ok := s.index[key]; ok {
		s.list[i].Fact = fact
		return
	}
	s.index[key] = len(s.list)
	s.list = append(s.list, analysis.ObjectFact{Object: object, Fact: fact})
}

func (s *factSet) get(object types.Object, into analysis.Fact) bool {
	i, ok := s.index[factKey{object, reflect.TypeOf(into)}]
	if ok {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(s.list[i].Fact).Elem())
	}
	return ok
}

// encode keeps the facts that an importer could ask for.
func (s *factSet) encode() ([]byte, error) {
	var stored []storedFact
	for _, f := range s.list {
		if fact, ok := f.Fact.(repeating); ok {
			f.Fact = fact.WithoutImports()
		}
		if f.Object == nil {
			stored = append(stored, storedFact{Fact: f.Fact})
		} else if name, ok := nameOf(f.Object); ok {
			stored = append(stored, storedFact{name, f.Fact})
		}
	}
	if len(stored) == 0 {
		return nil, nil
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(stored)
	return data.Bytes(), err
}

// publishFacts shows the unit's facts to its importers. They always come from their encoding, so
// that a cold run sees just what a warm one does.
func (r *run) publishFacts(u *unit) {
	data := u.analysed().outcome.Facts
	if len(data) == 0 {
		return
	}
	var stored []storedFact
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil {
		u.mishaps = append(u.mishaps, fmt.Sprintf("the facts about %s cannot be read: %v; %s", u.Path, err, pleaseReport))
	}
	set := newFactSet()
	for _, f := range stored {
		if f.Object == (objectName{}) {
			set.put(nil, f.Fact)
		} else if object := f.Object.in(u.Types); object != nil {
			set.put(object, f.Fact)
		}
	}
	r.facts.Store(u.Types, set)
}

// A factView is what one package's analyzers see: their own facts and those of its imports.
type factView struct {
	run  *run
	unit *unit
	own  *factSet
}

func (v factView) of(pkg *types.Package) *factSet {
	if pkg == v.unit.Types {
		return v.own
	}
	if set, ok := v.run.facts.Load(pkg); ok {
		return set.(*factSet)
	}
	return &factSet{}
}

// packages returns the user's packages whose facts are in view.
func (v factView) packages() []*load.Package {
	return append(v.unit.Closure(func(p *load.Package) bool { return p.Own }), v.unit.Package)
}

func (v factView) connect(pass *analysis.Pass) {
	pass.ImportObjectFact = func(object types.Object, fact analysis.Fact) bool { return v.of(object.Pkg()).get(object, fact) }
	pass.ImportPackageFact = func(pkg *types.Package, fact analysis.Fact) bool { return v.of(pkg).get(nil, fact) }
	pass.ExportPackageFact = func(fact analysis.Fact) { v.own.put(nil, fact) }
	pass.ExportObjectFact = func(object types.Object, fact analysis.Fact) {
		if object.Pkg() != pass.Pkg {
			panic(fmt.Sprintf("a fact about %s, which belongs to another package", object))
		}
		v.own.put(object, fact)
	}
	pass.AllObjectFacts = func() (all []analysis.ObjectFact) {
		for _, p := range v.packages() {
			for _, f := range v.of(p.Types).list {
				if f.Object != nil && slices.ContainsFunc(pass.Analyzer.FactTypes, func(kind analysis.Fact) bool { return reflect.TypeOf(kind) == reflect.TypeOf(f.Fact) }) {
					all = append(all, f)
				}
			}
		}
		return all
	}
	pass.AllPackageFacts = func() (all []analysis.PackageFact) {
		for _, p := range v.packages() {
			set := v.of(p.Types)
			for _, kind := range pass.Analyzer.FactTypes {
				if i, ok := set.index[factKey{nil, reflect.TypeOf(kind)}]; ok {
					all = append(all, analysis.PackageFact{Package: p.Types, Fact: set.list[i].Fact})
				}
			}
		}
		return all
	}
}

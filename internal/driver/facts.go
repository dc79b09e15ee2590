package driver

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"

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
	Object objectpath.Path
	Fact   analysis.Fact
}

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
	var paths objectpath.Encoder
	var stored []storedFact
	for _, f := range s.list {
		if f.Object == nil {
			stored = append(stored, storedFact{Fact: f.Fact})
		} else if path, err := paths.For(f.Object); err == nil {
			stored = append(stored, storedFact{path, f.Fact})
		}
	}
	if len(stored) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(stored, func(a, b storedFact) int { return cmp.Compare(a.Object, b.Object) })
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(stored)
	return data.Bytes(), err
}

// publishFacts shows the unit's facts to its importers. They always come from their encoding, so
// that a cold run sees just what a warm one does.
func (r *run) publishFacts(u *unit) {
	data := cmp.Or(u.twin, u).outcome.Facts
	if len(data) == 0 {
		return
	}
	var stored []storedFact
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil {
		u.mishaps = append(u.mishaps, fmt.Sprintf("the facts about %s cannot be read: %v; %s", u.Path, err, pleaseReport))
	}
	set := newFactSet()
	for _, f := range stored {
		if f.Object == "" {
			set.put(nil, f.Fact)
		} else if object, err := objectpath.Object(u.Types, f.Object); err == nil {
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

// each visits the facts of the analyzer's kinds.
func (v factView) each(a *analysis.Analyzer, visit func(*types.Package, analysis.ObjectFact)) {
	for _, p := range append(v.unit.Closure(func(p *load.Package) bool { return p.Own }), v.unit.Package) {
		for _, f := range v.of(p.Types).list {
			if slices.ContainsFunc(a.FactTypes, func(kind analysis.Fact) bool { return reflect.TypeOf(kind) == reflect.TypeOf(f.Fact) }) {
				visit(p.Types, f)
			}
		}
	}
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
		v.each(pass.Analyzer, func(_ *types.Package, f analysis.ObjectFact) {
			if f.Object != nil {
				all = append(all, f)
			}
		})
		return all
	}
	pass.AllPackageFacts = func() (all []analysis.PackageFact) {
		v.each(pass.Analyzer, func(pkg *types.Package, f analysis.ObjectFact) {
			if f.Object == nil {
				all = append(all, analysis.PackageFact{Package: pkg, Fact: f.Fact})
			}
		})
		return all
	}
}

package flatir

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A library is a package's fact: the functions that an importer can come to run through it. Those of
// the packages below it are there only if they are among these, since go vet and gopls hand a pass
// the package facts of its direct imports only.
type library struct {
	Entries []entry // sorted by name
}

func (*library) AFact() {}

func (l *library) String() string { return fmt.Sprintf("%d functions", len(l.Entries)) }

// An entry is a function that stays encoded until it runs.
type entry struct {
	Name   model.Symbol
	Traits Traits
	Needs  []int32 // the entries that it calls or takes as a value
	Code   []byte
}

// imported returns the entry for a function of another package, with the library that it was found in.
func (p *Program) imported(name model.Symbol) (*entry, *library) {
	for _, l := range p.libraries {
		if i, ok := slices.BinarySearchFunc(l.Entries, name, func(e entry, name model.Symbol) int { return cmp.Compare(e.Name, name) }); ok {
			return &l.Entries[i], l
		}
	}
	return nil, nil
}

// export collects the functions that importers can name, and what those need.
func (p *Program) export(pkg *types.Package) *library {
	entries, needs := map[model.Symbol]entry{}, map[model.Symbol][]model.Symbol{}
	var add func(model.Symbol)
	add = func(name model.Symbol) {
		if _, done := entries[name]; done {
			return
		}
		if p.own[name] != nil {
			f := p.Func(name)
			p.exported = append(p.exported, f)
			entries[name], needs[name] = entry{Name: name, Traits: f.Traits, Code: encode(f)}, p.named(f)
		} else if e, l := p.imported(name); e != nil {
			entries[name] = entry{Name: name, Traits: e.Traits, Code: e.Code}
			for _, i := range e.Needs {
				needs[name] = append(needs[name], l.Entries[i].Name)
			}
		}
		for _, needed := range needs[name] {
			add(needed)
		}
	}
	for _, fn := range p.Funcs {
		if fn.Object() != nil && fn.Object().Exported() && !isSetUp(fn) && !p.isReconcileMethod(fn) {
			add(nameOf(fn))
		}
	}
	for _, method := range p.promoted(pkg) {
		add(method)
	}
	names, l := slices.Sorted(maps.Keys(entries)), &library{}
	for _, name := range names {
		e := entries[name]
		for _, needed := range needs[name] {
			if i, ok := slices.BinarySearch(names, needed); ok && !slices.Contains(e.Needs, int32(i)) {
				e.Needs = append(e.Needs, int32(i))
			}
		}
		l.Entries = append(l.Entries, e)
	}
	return l
}

// named returns the names of the functions that f may call or takes as a value, among others.
func (p *Program) named(f *Func) []model.Symbol {
	var names []model.Symbol
	for _, c := range f.Consts {
		if c.Kind == Function {
			names = append(names, model.Symbol(c.Text))
		}
	}
	for i := range f.Code {
		switch instr := &f.Code[i]; {
		case instr.Op == Closure:
			names = append(names, instr.Name)
		case instr.Callee != nil && instr.Callee.Own:
			names = append(append(names, instr.Callee.Name, instr.Callee.Fits), p.implementations(instr.Callee)...)
		}
	}
	return names
}

// promoted returns the imported methods that touch a timestamp or a finalizer, and that an importer
// can call on what this package's declarations give it, without importing theirs.
func (p *Program) promoted(pkg *types.Package) (methods []model.Symbol) {
	seen := map[*types.TypeName]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		switch t := types.Unalias(t).(type) {
		case *types.Pointer:
			visit(t.Elem())
		case *types.Struct:
			for field := range t.Fields() {
				if field.Exported() || field.Embedded() {
					visit(field.Type())
				}
			}
		case *types.Signature:
			for result := range t.Results().Variables() {
				visit(result.Type())
			}
		case *types.Named:
			if seen[t.Obj()] || t.Obj().Pkg() == nil || !p.view.Owns(model.TypeSymbol(t)) {
				return
			}
			seen[t.Obj()] = true
			visit(t.Underlying())
			for method := range t.Origin().Methods() {
				if method.Exported() {
					if visit(method.Type()); p.importedTraits(model.SymbolOf(method))&(Edits|Tests) != 0 {
						methods = append(methods, model.SymbolOf(method))
					}
				}
			}
		}
	}
	for _, name := range pkg.Scope().Names() {
		if declared := pkg.Scope().Lookup(name); len(p.libraries) > 0 && declared.Exported() && !p.inTests(declared) {
			visit(declared.Type())
		}
	}
	return methods
}

// isSetUp reports whether a function is given the manager, as no step of a reconcile is.
func isSetUp(fn *ir.Function) bool { return Takes(fn, model.Manager+".Manager") }

// isReconcileMethod reports whether a controller calls the function with a request. Its own package judges it.
func (p *Program) isReconcileMethod(fn *ir.Function) bool {
	return Takes(fn, model.RequestType) && len(fn.Params) == 3 && fn.Name() == "Reconcile" && p.code.Is(fn, callgraph.Reconciles)
}

// Takes reports whether a function has a parameter of a type.
func Takes(fn *ir.Function, t model.Symbol) bool {
	return slices.ContainsFunc(fn.Params, func(param *ir.Parameter) bool { return model.TypeSymbol(param.Type()) == t })
}

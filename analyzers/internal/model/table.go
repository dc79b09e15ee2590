package model

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Row gives one effect to some functions of a package, or methods of a type:
//
//	row(CancelContext, "context", "WithCancel", "WithCancelCause")
//	row(Exit, "log.Logger", "Fatal*")      // every method whose name starts so
//	row(Logs, "k8s.io/klog/...", "*")      // all that is declared in or below a package
//	row(CallLater, "time", "AfterFunc").on(1)
type Row struct {
	Effect Effect
	Owner  Symbol
	Names  []string
	Arg    int // the argument that the effect concerns, the receiver counted, or ByType
}

// ByType stands for the argument that has the type which an effect needs.
const ByType = -1

func row(effect Effect, owner Symbol, names ...string) Row { return Row{effect, owner, names, ByType} }

func (r Row) on(arg int) Row {
	r.Arg = arg
	return r
}

// Rows returns the built-in table.
func Rows() []Row {
	return slices.Concat(contextRows, signalRows, exitRows, runnerRows, clientRows, configRows, callbackRows,
		entryRows, networkRows, waitRows, testingRows, logRows, errorRows, verbRows, stateRows, finalizerRows)
}

// Matches reports whether one of the row's names, a pattern or not, covers the symbol.
func (r Row) Matches(name string, s Symbol) bool {
	if tree, ok := strings.CutSuffix(string(r.Owner), "/..."); ok && !s.Under(tree) || !ok && s.Owner() != r.Owner {
		return false
	}
	prefix, open := strings.CutSuffix(name, "*")
	return s.Name() == name || open && strings.HasPrefix(s.Name(), prefix)
}

// A table finds rows quickly.
type table struct {
	exact    map[Symbol][]Row
	patterns []Row
	methods  map[string]Effects // of the methods that are named exactly, by bare name
	known    sync.Map           // Symbol to Effects
}

var (
	builtIn  = sync.OnceValue(func() *table { return newTable(Rows()) })
	extended atomic.Pointer[table] // with the user's rows
)

func current() *table {
	if t := extended.Load(); t != nil {
		return t
	}
	return builtIn()
}

func newTable(rows []Row) *table {
	t := &table{exact: map[Symbol][]Row{}, methods: map[string]Effects{}}
	for _, r := range rows {
		for _, name := range r.Names {
			one := Row{r.Effect, r.Owner, []string{name}, r.Arg}
			if strings.HasSuffix(name, "*") || strings.HasSuffix(string(r.Owner), "/...") {
				t.patterns = append(t.patterns, one)
				continue
			}
			symbol := r.Owner + "." + Symbol(name)
			t.exact[symbol] = append(t.exact[symbol], one)
			if token.IsExported(r.Owner.Name()) {
				t.methods[name] = t.methods[name].With(SetOf(r.Effect))
			}
		}
	}
	return t
}

func (t *table) rows(s Symbol) []Row {
	found := slices.Clip(t.exact[s])
	for _, r := range t.patterns {
		if r.Matches(r.Names[0], s) {
			found = append(found, r)
		}
	}
	return found
}

// Of returns the effects that rows give to a symbol.
func Of(s Symbol) Effects {
	t := current()
	if known, ok := t.known.Load(s); ok {
		return known.(Effects)
	}
	var effects Effects
	for _, r := range t.rows(s) {
		effects = effects.With(SetOf(r.Effect))
	}
	t.known.Store(s, effects)
	return effects
}

// ArgOf returns the argument that one of a symbol's effects concerns, the receiver counted, or ByType.
func ArgOf(s Symbol, effect Effect) int {
	for _, r := range current().rows(s) {
		if r.Effect == effect {
			return r.Arg
		}
	}
	return ByType
}

// OfMethodsNamed returns the effects that a call of an interface's method may turn out to have.
func OfMethodsNamed(name string) Effects { return current().methods[name] }

// shapes recognise by their signature the calls that no row can name, such as those of generated code.
var shapes = []func(Symbol, *types.Signature) Effect{loggerContext, informerFactory, clientset, queueConstructor, signalHandler, remoteCall}

// OfFunc returns the effects of a function, a method, or a variable that holds a function.
func OfFunc(obj types.Object) Effects {
	symbol := SymbolOf(obj)
	effects := Of(symbol)
	if signature, ok := obj.Type().Underlying().(*types.Signature); ok && !effects.Meets(Lifecycle) {
		for _, shape := range shapes {
			if effect := shape(symbol, signature); effect != None {
				return effects.With(SetOf(effect))
			}
		}
	}
	return effects
}

// forEach gives the same effect to the same names of several owners.
func forEach(effect Effect, owners []Symbol, names ...string) []Row {
	rows := make([]Row, len(owners))
	for i, owner := range owners {
		rows[i] = row(effect, owner, names...)
	}
	return rows
}

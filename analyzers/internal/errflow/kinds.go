package errflow

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// kinds is a set of the calls that an error may stem from.
type kinds uint8

const (
	runtimeDelete  kinds = 1 << iota // through a controller-runtime client
	clientGoDelete                   // through any other Kubernetes client
	listedDelete                     // one of Listed
	namedDelete                      // it counts only ahead of a finalizer's removal
	runtimeWrite                     // stores a finalizer's removal
	clientGoWrite

	apiDelete  = runtimeDelete | clientGoDelete
	sureDelete = apiDelete | listedDelete
	anyWrite   = runtimeWrite | clientGoWrite
)

// Listed holds the functions that the user counts as deletes.
var Listed Funcs

// Funcs is an option that lists functions and methods.
type Funcs []model.Symbol

var funcName = regexp.MustCompile(`^[\w~./-]+\.[\pL_][\pL\pN_]*$`)

// Set implements flag.Value. It also takes a method as go doc and profiles spell it.
func (f *Funcs) Set(list string) error {
	var funcs Funcs
	for _, entry := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		name := strings.NewReplacer("(", "", "*", "", ")", "").Replace(entry)
		if !funcName.MatchString(name) {
			return fmt.Errorf("%q is not of the form import/path.Func or import/path.Type.Method", entry)
		}
		funcs = append(funcs, model.Symbol(name))
	}
	*f = funcs
	return nil
}

// String implements flag.Value.
func (f *Funcs) String() string {
	names := make([]string, len(*f))
	for i, symbol := range *f {
		names[i] = string(symbol)
	}
	return strings.Join(names, ",")
}

// kindsOf returns what a call's error may stem from, apart from the bodies in this package.
func (t *tracer) kindsOf(call *callgraph.Site) kinds {
	var found kinds
	if s := t.callee(call); s != nil && call.Body() == nil {
		found = t.reported(call, s)
	}
	_, writes := t.writes[call]
	switch named := model.SaysDelete(call.Name()); {
	case !writes && !named && verbTraits[call.Verb] != deletes && len(Listed) == 0, !t.canFail(call):
	case verbTraits[call.Verb] == deletes && call.ViaRuntime:
		found |= runtimeDelete
	case verbTraits[call.Verb] == deletes:
		found |= clientGoDelete
	case slices.Contains(Listed, call.Symbol):
		found |= listedDelete
	case writes && (call.ViaRuntime || call.Verb == model.None):
		found |= runtimeWrite
	case writes:
		found |= clientGoWrite
	case named && t.mayDelete(call):
		found |= namedDelete
	}
	return found
}

// mayDelete tells the calls that are named like a delete from those that are known to be something else.
func (t *tracer) mayDelete(call *callgraph.Site) bool {
	return !model.IsLocalRemoval(call.Symbol) && !call.Deferred() && t.does(call)&removes == 0 &&
		!model.Says(call.Name(), "finalizer", "finalizers", "condition", "annotation", "annotations", "label", "labels", "metrics", "metric")
}

// reported returns the failures that a helper's error reports at this call.
func (t *tracer) reported(call *callgraph.Site, helper *summary) kinds {
	if helper.ByTurns != 0 && t.picksDelete(call, helper) {
		return helper.Returns | helper.ByTurns
	}
	return helper.Returns
}

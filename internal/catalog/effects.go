package catalog

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The user's models reach the rules as a flag of an analyzer that every rule requires, so that they
// count wherever options do. Its value is a list of FUNC=EFFECT, with commas.
const (
	ModelsAnalyzer = "shutdownlintmodels"
	ModelsFlag     = "rows"
)

// Effects holds what a user may say that a function does, each with its description.
var Effects = map[string]string{
	"adds-finalizer":    "adds a finalizer to the object that it is given, as controllerutil.AddFinalizer does",
	"deletes":           "deletes something, and returns an error if that fails",
	"exits":             "ends the process, and never returns",
	"ignores-not-found": "returns the error that it is given, or nil for NotFound",
	"loads-config":      "returns a rest.Config that has no Timeout",
	"logs":              "prints its arguments, and does not handle an error among them",
	"new-client":        "builds a client from the rest.Config that it is given",
	"reconciles":        "runs the function that it is given for each object that changes",
	"removes-finalizer": "removes a finalizer from the object that it is given, as controllerutil.RemoveFinalizer does",
	"runs-informer":     "runs an informer, cache or controller until its context or stop channel ends",
	"runs-manager":      "runs a manager until its context ends",
	"signal-context":    "returns the context that SIGTERM ends, and may be called only once",
	"sleeps":            "sleeps for its argument, and nothing interrupts it",
	"wraps-context":     "returns a context that ends when the one that it is given does",
	"wraps-error":       "returns nil for nil, and else an error that wraps the one that it is given",
}

// EffectNames returns the effects' names, sorted.
func EffectNames() []string { return slices.Sorted(maps.Keys(Effects)) }

var funcName = regexp.MustCompile(`^[\w~./-]+\.[\pL_][\pL\pN_]*$`)

// FuncName checks the name of a function or method. It also takes a method as go doc and profiles spell it.
func FuncName(text string) (string, error) {
	name := strings.NewReplacer("(", "", "*", "", ")", "").Replace(text)
	if !funcName.MatchString(name) || strings.HasSuffix(text, "*") {
		return "", fmt.Errorf("%q is not of the form import/path.Func or import/path.Type.Method", text)
	}
	return name, nil
}

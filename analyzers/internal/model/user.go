package model

import (
	"fmt"
	"slices"
	"strings"
)

// userEffects gives the meaning of the names in catalog.Effects.
var userEffects = map[string]Effect{
	"adds-finalizer":    AddsFinalizer,
	"deletes":           DeletesOutside,
	"exits":             Exit,
	"ignores-not-found": DropsNotFound,
	"loads-config":      LoadsConfig,
	"logs":              Logs,
	"new-client":        NewClient,
	"reconciles":        Reconciles,
	"removes-finalizer": RemovesFinalizer,
	"runs-informer":     RunInformer,
	"runs-manager":      RunManager,
	"signal-context":    SignalContext,
	"sleeps":            Sleeps,
	"wraps-context":     WrapContext,
	"wraps-error":       Wraps,
}

// UserRows is an option that adds the user's rows to the table: a list of FUNC=EFFECT, with commas.
type UserRows string

// Set implements flag.Value. It replaces the rows of an earlier call.
func (u *UserRows) Set(list string) error {
	if list == string(*u) {
		return nil
	}
	var rows []Row
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		name, effect, _ := strings.Cut(entry, "=")
		if userEffects[effect] == None {
			return fmt.Errorf("unknown effect %q", effect)
		}
		rows = append(rows, row(userEffects[effect], Symbol(name).Owner(), Symbol(name).Name()))
	}
	*u = UserRows(list)
	extended.Store(newTable(slices.Concat(Rows(), rows)))
	return nil
}

// String implements flag.Value.
func (u *UserRows) String() string { return string(*u) }

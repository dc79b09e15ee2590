package finalizer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Listed holds the functions that the user counts as deletes.
var Listed Funcs

func isListed(s model.Symbol) bool {
	return slices.Contains(Listed, s) || model.Of(s).Has(model.DeletesOutside)
}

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

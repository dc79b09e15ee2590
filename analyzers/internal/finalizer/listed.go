package finalizer

import (
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/internal/catalog"
)

// Listed holds the functions that the user counts as deletes.
var Listed Funcs

func isListed(s model.Symbol) bool {
	return slices.Contains(Listed, s) || model.Of(s).Has(model.DeletesOutside)
}

// Funcs is an option that lists functions and methods.
type Funcs []model.Symbol

// Set implements flag.Value.
func (f *Funcs) Set(list string) error {
	var funcs Funcs
	for _, entry := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		name, err := catalog.FuncName(entry)
		if err != nil {
			return err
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

package load

import (
	"errors"
	"fmt"
)

// Inspect type-checks the user's packages that the patterns match, and shows each to visit, in
// parallel. Of a package's variants it shows the one with its tests. It returns the errors of all.
func (prog *Program) Inspect(visit func(*Package, Syntax)) error {
	shown := map[string]*Package{}
	for _, p := range prog.Packages {
		if p.Root && p.Own && (shown[p.Path] == nil || p.ForTest != "") {
			shown[p.Path] = p
			prog.Need(p, func(*Package) {})
		}
	}
	prog.Select(func(p *Package) bool { return shown[p.Path] == p })
	prog.Walk(func(p *Package) {
		switch {
		case shown[p.Path] == p:
			prog.Check(p, func(syntax Syntax) bool {
				visit(p, syntax)
				return true
			})
		case p.needed:
			prog.Declare(p)
		}
	})
	var all []error
	for _, p := range prog.Packages {
		for _, err := range p.Errors {
			all = append(all, fmt.Errorf("%s: %s", err.Pos, err.Message))
		}
	}
	return errors.Join(all...)
}

package waits

import (
	"cmp"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// reported lists the functions whose wait a package, or one that it imports, has reported at a call.
type reported struct{ Inside []string }

func (*reported) AFact() {}

// once keeps the first call that leads to each imported wait, which is one defect however often it is reached.
func once(pass *analysis.Pass, found []Wait) []Wait {
	seen := map[string]bool{}
	for _, pkg := range pass.Pkg.Imports() {
		var fact reported
		// What only the tests import must not change a verdict on the other files.
		if !pass.ImportPackageFact(pkg, &fact) || !source.Imports(pass, func(path string) bool { return path == pkg.Path() }) {
			continue
		}
		for _, inside := range fact.Inside {
			seen[inside] = true
		}
	}
	slices.SortStableFunc(found, func(a, b Wait) int {
		p, q := pass.Fset.Position(a.Call.Pos()), pass.Fset.Position(b.Call.Pos())
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), p.Offset-q.Offset)
	})
	found = slices.DeleteFunc(found, func(wait Wait) bool {
		if wait.Inside == "" || wait.passed {
			return false
		}
		repeated := seen[wait.Inside]
		seen[wait.Inside] = true
		return repeated
	})
	if len(seen) > 0 {
		pass.ExportPackageFact(&reported{slices.Sorted(maps.Keys(seen))})
	}
	return found
}

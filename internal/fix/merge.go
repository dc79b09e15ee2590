// Package fix applies findings' fixes. It combines them in memory, analyses the result again until
// nothing is left to apply, and only then writes.
package fix

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/gofmt"
)

// merge returns the edits of the fixes that can be applied together, in order, and how many
// fixes those are. An earlier fix wins over a later one, and an edit that several share counts
// once. Insertions at one offset conflict, since their order would be a guess, except within the
// first header bytes of the file, where its imports are.
func merge(fixes []*finding.Fix, size, header int) (edits []finding.Edit, taken int) {
	for _, fix := range fixes {
		fresh := slices.DeleteFunc(slices.Clone(fix.Edits), func(e finding.Edit) bool { return slices.Contains(edits, e) })
		if !wellFormed(fix.Edits, size) || slices.ContainsFunc(fresh, func(a finding.Edit) bool {
			return slices.ContainsFunc(edits, func(b finding.Edit) bool { return overlap(a, b) || byOffset(a, b) == 0 && a.Start > header })
		}) {
			continue
		}
		edits = append(edits, fresh...)
		taken++
	}
	slices.SortStableFunc(edits, byOffset)
	return edits, taken
}

func byOffset(a, b finding.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

func overlap(a, b finding.Edit) bool { return a.Start < b.End && b.Start < a.End }

func wellFormed(edits []finding.Edit, size int) bool {
	for i, a := range edits {
		if a.Start < 0 || a.End < a.Start || size < a.End ||
			slices.ContainsFunc(edits[:i], func(b finding.Edit) bool { return overlap(a, b) }) {
			return false
		}
	}
	return true
}

// splice applies what merge returned.
func splice(src []byte, edits []finding.Edit) []byte {
	var out []byte
	copied := 0
	for _, edit := range edits {
		out = append(append(out, src[copied:edit.Start]...), edit.Text...)
		copied = edit.End
	}
	return append(out, src[copied:]...)
}

// rewrite returns the source with as many of the fixes as go together, and how many those are.
func rewrite(src []byte, fixes []*finding.Fix, packageName func(path string) string) ([]byte, int) {
	before := parseImports(src, packageName)
	edits, taken := merge(fixes, len(src), before.end())
	fixed := tidyImports(before, splice(src, edits))
	if gofmt.IsClean(src) {
		if formatted, err := gofmt.Source(fixed); err == nil {
			return formatted, taken
		}
	}
	return fixed, taken
}

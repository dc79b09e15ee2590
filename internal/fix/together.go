package fix

import (
	"bytes"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// A Joint is one round of a file's fixes.
type Joint struct {
	Content   []byte
	Fixes     []*finding.Fix // those that went in; the others collide with one of them
	Separable bool           // applying their edits as they stand does as well
	edits     []finding.Edit
}

// Join applies as many of the fixes as go together.
func Join(src []byte, fixes []*finding.Fix, packageName func(path string) string) Joint {
	before := parseImports(src, packageName)
	edits, _ := merge(fixes, len(src), before.end())
	joint := Joint{edits: edits}
	for _, fix := range fixes {
		if !slices.ContainsFunc(fix.Edits, func(e finding.Edit) bool { return !slices.Contains(edits, e) }) {
			joint.Fixes = append(joint.Fixes, fix)
		}
	}
	joint.Content, _ = rewrite(src, joint.Fixes, packageName)
	spliced := splice(src, edits)
	offsets := slices.CompactFunc(slices.Clone(edits), func(a, b finding.Edit) bool { return a.Start == b.Start })
	joint.Separable = len(offsets) == len(edits) && bytes.Equal(tidyImports(before, spliced), spliced)
	return joint
}

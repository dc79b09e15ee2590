package edit

import (
	"bytes"
	"go/ast"
	"slices"
	"sort"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/internal/gofmt"
)

const (
	margin      = 512  // bytes beside an edit that are never cut
	smallestCut = 4096 // bytes
)

// A cut is a run of whole declarations or statements whose layout no edit can change.
type cut struct{ start, end int }

// layOutExcerpt is layOut on the file without what is far from the edits. Formatting a whole file
// for each of its findings would take quadratic time.
func (f *Fix) layOutExcerpt() ([]splice, bool) {
	edits := slices.SortedStableFunc(slices.Values(f.edits), byOffset)
	cuts := f.cuts(edits)
	var excerpt []byte
	next := 0
	for _, c := range cuts {
		excerpt, next = append(excerpt, f.src[next:c.start]...), c.end
	}
	excerpt = append(excerpt, f.src[next:]...)
	for _, c := range slices.Backward(cuts) {
		shift(edits, c.start, c.start-c.end)
	}
	edits, ok := layOut(excerpt, edits)
	for _, c := range cuts {
		shift(edits, c.start, c.end-c.start)
	}
	return edits, ok
}

func shift(edits []splice, from, by int) {
	for i := range edits {
		if e := &edits[i]; e.start >= from {
			e.start, e.end = e.start+by, e.end+by
		}
	}
}

func (f *Fix) cuts(sorted []splice) (cuts []cut) {
	from := 0
	for _, e := range append(slices.Clip(sorted), splice{start: len(f.src) + margin}) {
		if gap := (cut{from + margin, e.start - margin}); gap.end-gap.start > smallestCut {
			cuts = append(cuts, cutAmong(f, f.file.Decls, gap, "\n\n")...)
		}
		from = max(from, e.end)
	}
	slices.SortFunc(cuts, func(a, b cut) int { return a.start - b.start })
	return cuts
}

// cutAmong cuts from the end of one sibling to the end of another. The text that must follow both
// is one at which gofmt stops aligning lines with each other.
func cutAmong[Node ast.Node](f *Fix, siblings []Node, gap cut, follows string) (cuts []cut) {
	end := func(i int) int { return int(siblings[i].End() - f.file.FileStart) }
	parts := func(i int) bool { return bytes.HasPrefix(f.src[end(i):], gofmt.Lines(f.src, follows)) }
	first := sort.Search(len(siblings), func(i int) bool { return end(i) >= gap.start })
	last := sort.Search(len(siblings), func(i int) bool { return end(i) > gap.end }) - 1
	for _, straddling := range slices.Compact([]int{first, last + 1}) {
		if straddling < len(siblings) {
			cuts = append(cuts, f.cutsInside(siblings[straddling], gap)...)
		}
	}
	for first < last && !parts(first) {
		first++
	}
	for first < last && !parts(last) {
		last--
	}
	if first >= last || end(last)-end(first) < smallestCut {
		return cuts
	}
	return append(cuts, cut{end(first), end(last)})
}

func (f *Fix) cutsInside(outer ast.Node, gap cut) (cuts []cut) {
	ast.Inspect(outer, func(n ast.Node) bool {
		list := source.Statements(n)
		cuts = append(cuts, cutAmong(f, list, gap, "\n")...)
		return list == nil
	})
	return cuts
}

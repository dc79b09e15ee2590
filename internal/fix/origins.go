package fix

import (
	"bytes"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// A draft is a file after some rounds of fixes. It knows where each part of it came from, so that a
// finding is recognised in a later round, wherever it has moved and whatever its line now reads.
type draft struct {
	content []byte
	// origins has an offset in the original for each letter and digit, from the end of the file
	// backwards: gofmt changes none of those, and tidying the imports only the first ones. What a
	// fix inserts has the origin of the fix's finding.
	origins []int
}

func newDraft(content []byte) draft {
	d := draft{content: content}
	for offset, b := range slices.Backward(content) {
		if isAlphanumeric(b) {
			d.origins = append(d.origins, offset)
		}
	}
	return d
}

func isAlphanumeric(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}

func alphanumerics(text []byte) (count int) {
	for _, b := range text {
		if isAlphanumeric(b) {
			count++
		}
	}
	return count
}

// origin returns the offset in the original that a place comes from.
func (d draft) origin(at finding.Place) int {
	offset, number := 0, 1
	for line := range bytes.Lines(d.content) {
		if number++; number > at.Line {
			break
		}
		offset += len(line)
	}
	rest := d.content[min(offset+max(at.Column-1, 0), len(d.content)):]
	return d.origins[max(alphanumerics(rest)-1, 0)]
}

// edited returns the draft that has content, which is this one's after the edits, tidied and formatted.
func (d draft) edited(content []byte, edits []finding.Edit, originOf func(finding.Edit) int) draft {
	next := draft{content: content}
	old, end := d.origins, len(d.content)
	for _, edit := range slices.Backward(edits) {
		kept := alphanumerics(d.content[edit.End:end])
		next.origins = append(next.origins, old[:kept]...)
		next.origins = append(next.origins, slices.Repeat([]int{originOf(edit)}, alphanumerics([]byte(edit.Text)))...)
		old, end = old[kept+alphanumerics(d.content[edit.Start:edit.End]):], edit.Start
	}
	size := alphanumerics(content)
	next.origins = slices.Concat(next.origins, old, make([]int, max(size-len(next.origins)-len(old), 0)))[:size]
	return next
}

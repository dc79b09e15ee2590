package edit

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/gofmt"
)

const (
	inserted = -1
	spacing  = " \t\r\n;"
)

// A draft is a file after edits. from holds each byte's offset in the original, or inserted.
type draft struct {
	text []byte
	from []int
}

func byOffset(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) }

// layOut turns sorted edits into ones that also carry gofmt's spacing, because an editor applies a
// fix as it is. In a file that gofmt would change anyway, only the spacing at the edits is touched.
func layOut(src []byte, edits []splice) ([]splice, bool) {
	var raw draft
	next := 0
	for _, e := range edits {
		if e.start < next {
			return nil, false
		}
		raw.keep(src, next, e.start)
		raw.insert(gofmt.Lines(src, e.text))
		next = e.end
	}
	raw.keep(src, next, len(src))

	want, err := gofmt.Source(raw.text)
	if err != nil {
		return nil, false
	}
	if spaced, ok := raw.respace(want, gofmt.IsClean(src)); ok {
		raw = spaced
	}
	return raw.edits(len(src)), true
}

func (d *draft) keep(src []byte, start, end int) {
	d.text = append(d.text, src[start:end]...)
	for offset := start; offset < end; offset++ {
		d.from = append(d.from, offset)
	}
}

func (d *draft) insert(text []byte) {
	d.text = append(d.text, text...)
	d.from = append(d.from, slices.Repeat([]int{inserted}, len(text))...)
}

func (d *draft) copy(other draft, start, end int) {
	d.text = append(d.text, other.text[start:end]...)
	d.from = append(d.from, other.from[start:end]...)
}

// respace takes want's spacing, everywhere or only at the edits. It fails if more than spacing differs.
func (d *draft) respace(want []byte, everywhere bool) (draft, bool) {
	var out draft
	for i := 0; ; i++ {
		have, gap := leadingSpace(d.text[i:]), leadingSpace(want)
		end := i + len(have)
		// Aligning the comments of other lines would make the fixes of neighbouring findings overlap.
		alignsComment := bytes.HasPrefix(d.text[end:], []byte("//")) && !bytes.ContainsRune(have, '\n') &&
			!d.edited(bytes.LastIndexByte(d.text[:i], '\n'), end)
		if everywhere && !alignsComment || d.edited(i-1, end) {
			same := 0
			for same < min(len(have), len(gap)) && have[same] == gap[same] {
				same++
			}
			out.copy(*d, i, i+same)
			out.insert(gap[same:])
		} else {
			out.copy(*d, i, end)
		}
		i, want = end, want[len(gap):]
		if i == len(d.text) || len(want) == 0 || d.text[i] != want[0] {
			return out, i == len(d.text) && len(want) == 0
		}
		out.copy(*d, i, i+1)
		want = want[1:]
	}
}

func leadingSpace(text []byte) []byte {
	n := 0
	for n < len(text) && strings.IndexByte(spacing, text[n]) >= 0 {
		n++
	}
	return text[:n]
}

// edited reports whether text was inserted or removed from the first byte to the last, both included.
func (d *draft) edited(first, last int) bool {
	first, last = max(first, 0), min(last, len(d.from)-1)
	return slices.Contains(d.from[first:last+1], inserted) || d.from[last]-d.from[first] != last-first
}

// edits returns what turns an original of the given size into the draft.
func (d *draft) edits(size int) []splice {
	var edits []splice
	next, pending := 0, 0
	for i, offset := range append(d.from, size) {
		if offset == inserted {
			continue
		}
		if offset != next || pending < i {
			edits = append(edits, splice{next, offset, string(d.text[pending:i])})
		}
		next, pending = offset+1, i+1
	}
	return edits
}

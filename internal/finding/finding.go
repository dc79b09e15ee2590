// Package finding holds what the command reports, free of go/token and go/analysis, so that it can
// be cached, printed in any format and applied to files.
package finding

import (
	"bytes"
	"cmp"
	"slices"
)

// A Finding is one defect. Its JSON form is the command's.
type Finding struct {
	Rule string `json:"rule"`
	Place
	Traits
	Related []Place `json:"related,omitempty"`
	Fix     *Fix    `json:"fix,omitempty"`
	NoFix   string  `json:"no_fix,omitempty"` // why there is no Fix, if the rule has fixes
}

// A Place is a stretch of a file with a remark on it. Lines and columns start at 1, and columns
// count bytes. The end is exclusive.
type Place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"-"`
	EndColumn int    `json:"-"`
	Message   string `json:"message"`
}

// A Fix repairs a finding. Its edits are applied all or none.
type Fix struct {
	Message string `json:"message"`
	Edits   []Edit `json:"edits"`
}

// An Edit replaces the bytes from Start up to End with Text.
type Edit struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Sorted orders findings by position and keeps each once.
func Sorted(findings []Finding) []Finding {
	slices.SortStableFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 })
}

func compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message),
	)
}

// Renamed returns a copy of the finding in which every file name has passed through rename.
func (f Finding) Renamed(rename func(file string) string) Finding {
	f.File = rename(f.File)
	f.Related = slices.Clone(f.Related)
	for i := range f.Related {
		f.Related[i].File = rename(f.Related[i].File)
	}
	if f.Fix != nil {
		f.Fix = &Fix{Message: f.Fix.Message, Edits: slices.Clone(f.Fix.Edits)}
		for i := range f.Fix.Edits {
			f.Fix.Edits[i].File = rename(f.Fix.Edits[i].File)
		}
	}
	return f
}

// Line returns a line of a file without its end, or "" if there is no such line.
func Line(src []byte, number int) string {
	for line := range bytes.Lines(src) {
		if number--; number == 0 {
			return string(bytes.TrimRight(line, "\r\n"))
		}
	}
	return ""
}

// Position returns the line and column of an offset in a file.
func Position(src []byte, offset int) (line, column int) {
	before := src[:min(offset, len(src))]
	return bytes.Count(before, []byte("\n")) + 1, len(before) - bytes.LastIndexByte(before, '\n')
}

// Package baseline lists the findings that a team has accepted for now, so that only new ones are reported.
package baseline

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

// A Baseline is the content of one file.
type Baseline struct {
	Path    string // absolute
	Entries []Entry
}

// An Entry is one accepted finding. Its fingerprint and context alone decide what it matches.
type Entry struct {
	File        string `json:"file"` // relative to the baseline's folder
	Function    string `json:"function,omitempty"`
	Rule        string `json:"rule"`
	Fingerprint string `json:"fingerprint"`
	Context     string `json:"context,omitempty"`
}

// Subject says which finding in its file an entry is.
func (e Entry) Subject() string {
	if e.Function == "" {
		return e.Fingerprint
	}
	return e.Fingerprint + " in " + e.Function
}

// Add accepts findings, whose files are absolute.
func (b *Baseline) Add(findings []finding.Finding) {
	for _, f := range findings {
		b.Entries = append(b.Entries, Entry{tree.Relative(filepath.Dir(b.Path), f.File), f.Function, f.Rule, f.Fingerprint, f.Context})
	}
}

// FileOf returns the absolute name of an entry's file.
func (b *Baseline) FileOf(e Entry) string { return tree.Resolve(filepath.Dir(b.Path), e.File) }

// Match returns the findings that the baseline does not list, and the entries that list the others.
// An entry stands for one finding. Among twins, it takes the one whose surroundings are most like its own.
func (b *Baseline) Match(findings []finding.Finding) (fresh []finding.Finding, matched []Entry) {
	twins := map[string][]int{}
	for i, f := range findings {
		twins[f.Hash()] = append(twins[f.Hash()], i)
	}
	type pair struct{ entry, finding, likeness int }
	var pairs []pair
	for i, e := range b.Entries {
		for _, j := range twins[e.traits().Hash()] {
			pairs = append(pairs, pair{i, j, likeness(e.traits(), findings[j].Traits)})
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	spent, listed := make([]bool, len(b.Entries)), make([]bool, len(findings))
	for _, p := range pairs {
		if !spent[p.entry] && !listed[p.finding] {
			spent[p.entry], listed[p.finding] = true, true
			matched = append(matched, b.Entries[p.entry])
		}
	}
	for i, f := range findings {
		if !listed[i] {
			fresh = append(fresh, f)
		}
	}
	return fresh, matched
}

func (e Entry) traits() finding.Traits {
	return finding.Traits{Fingerprint: e.Fingerprint, Context: e.Context}
}

// likeness counts the pieces of context that twins share. The first, which is their own statement,
// outweighs the others, and having the same rank among the twins only breaks a tie.
func likeness(a, b finding.Traits) (score int) {
	pieces := strings.Fields(b.Context)
	for i, piece := range strings.Fields(a.Context) {
		switch {
		case i >= len(pieces) || piece != pieces[i]:
		case i == 0:
			score += 2 * len(pieces)
		default:
			score += 2
		}
	}
	if a.Fingerprint == b.Fingerprint {
		score++
	}
	return score
}

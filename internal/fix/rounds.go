package fix

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// maxRepeats is in how many rounds one finding may be fixed, before its fix counts as one that never
// settles. A finding inside another's fix inherits that one's origin, so a few repeats are honest.
const maxRepeats = 4

// Analyse runs the rules, with an overlay in place of some files on disk.
type Analyse func(overlay map[string][]byte) (*driver.Result, error)

// A Plan is the outcome of all fixes, not yet written.
type Plan struct {
	Changes []Change          // sorted
	After   *driver.Result    // what is left once the changes are made
	Refused []finding.Finding // those whose fix is not made, at their places before the changes; NoFix says why
}

// A Change is a file's new content.
type Change struct {
	File     string
	Old, New []byte
	Fixed    []finding.Finding // at their places in Old
}

// A site identifies a finding from round to round.
type site struct {
	file, rule string
	origin     int
}

// A candidate is a finding of the current round that has a fix.
type candidate struct {
	finding.Finding
	site site
}

type planner struct {
	before   *driver.Result
	analyse  Analyse
	rejected map[site]string // with the reason
	progress
}

// progress is what the accepted rounds have brought.
type progress struct {
	current  *driver.Result
	drafts   map[string]draft
	fixed    []candidate
	repeats  map[site]int
	suspects []candidate // one of these may break the build
}

// Prepare applies fixes in memory, round after round, until none is left. A fix that breaks the build
// or never settles is left out, and costs no other.
func Prepare(before *driver.Result, analyse Analyse) (*Plan, error) {
	p := &planner{before: before, analyse: analyse, rejected: map[site]string{}}
	p.restart()
	for candidates := p.candidates(); len(candidates) > 0; candidates = p.candidates() {
		if err := p.round(bisect(candidates, p.suspects)); err != nil {
			return nil, err
		}
	}
	return p.plan(), nil
}

func (p *planner) restart() {
	p.progress = progress{current: p.before, drafts: map[string]draft{}, repeats: map[site]int{}}
}

func (p *planner) draft(file string) draft {
	if _, ok := p.drafts[file]; !ok {
		p.drafts[file] = newDraft(p.current.Sources[file])
	}
	return p.drafts[file]
}

func (p *planner) candidate(f finding.Finding) candidate {
	file := f.Fix.Edits[0].File
	return candidate{f, site{file, f.Rule, p.draft(file).origin(f.Place)}}
}

func (p *planner) candidates() (all []candidate) {
	for _, f := range p.current.Findings {
		if f.Fix == nil {
			continue
		}
		c := p.candidate(f)
		if reason := cmp.Or(p.rejected[c.site], p.objection(c)); reason != "" {
			p.rejected[c.site] = reason
		} else {
			all = append(all, c)
		}
	}
	return all
}

func (p *planner) objection(c candidate) string {
	src := p.draft(c.site.file).content
	if !wellFormed(c.Fix.Edits, len(src)) {
		return "its edits collide with one another"
	}
	return protected(c.site.file, src, p.current.Program.Env.GOMODCACHE)
}

// round applies as many of the fixes as go together, and keeps the result if it type-checks.
func (p *planner) round(candidates []candidate) error {
	drafts, tried := p.apply(candidates)
	overlay := map[string][]byte{}
	for file, d := range drafts {
		overlay[file] = d.content
	}
	after, err := p.analyse(overlay)
	if err != nil {
		return err
	}
	switch broken := newErrors(p.current, after); {
	case len(broken) == 0:
		p.current, p.drafts, p.fixed = after, drafts, append(p.fixed, tried...)
		p.rejectRepeaters(tried)
	case len(tried) == 1:
		p.rejected[tried[0].site], p.suspects = "the result would not compile: "+broken[0].Message, nil
	default:
		p.suspects = nearest(tried, broken[0].Pos.Filename)
	}
	return nil
}

func (p *planner) apply(candidates []candidate) (drafts map[string]draft, applied []candidate) {
	names := map[string]string{}
	for _, pkg := range p.current.Program.Packages {
		names[pkg.Path] = pkg.Types.Name()
	}
	byFile := map[string][]*finding.Fix{}
	for _, c := range candidates {
		byFile[c.site.file] = append(byFile[c.site.file], c.Fix)
	}
	drafts = maps.Clone(p.drafts)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		joint := Join(drafts[file].content, byFile[file], func(path string) string { return names[path] })
		taken := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !slices.Contains(joint.Fixes, c.Fix) })
		drafts[file] = drafts[file].edited(joint.Content, joint.edits, func(edit finding.Edit) int {
			return taken[slices.IndexFunc(taken, func(c candidate) bool { return slices.Contains(c.Fix.Edits, edit) })].site.origin
		})
		applied = append(applied, taken...)
	}
	return drafts, applied
}

// rejectRepeaters starts afresh without a fix that never settles, so that nothing of it remains.
func (p *planner) rejectRepeaters(applied []candidate) {
	sites, found := map[site]bool{}, false
	for _, c := range applied {
		sites[c.site] = true
	}
	for s := range sites {
		if p.repeats[s]++; p.repeats[s] > maxRepeats {
			p.rejected[s], found = "the finding comes back each time that it is fixed", true
		}
	}
	if found {
		p.restart()
	}
}

func (p *planner) plan() *Plan {
	plan := &Plan{After: new(*p.current)}
	plan.After.Findings = slices.Clone(p.current.Findings)
	for i, f := range plan.After.Findings {
		if f.Fix != nil {
			c := p.candidate(f)
			c.Fix, c.NoFix = nil, p.rejected[c.site]
			plan.After.Findings[i], plan.Refused = c.Finding, append(plan.Refused, p.atOrigin(c))
		}
	}
	for _, file := range slices.Sorted(maps.Keys(p.drafts)) {
		change := Change{File: file, Old: p.before.Sources[file], New: p.drafts[file].content}
		for _, c := range p.fixed {
			if c.site.file == file {
				change.Fixed = append(change.Fixed, p.atOrigin(c))
			}
		}
		if change.Fixed = finding.Sorted(change.Fixed); !bytes.Equal(change.Old, change.New) {
			plan.Changes = append(plan.Changes, change)
		}
	}
	return plan
}

func (p *planner) atOrigin(c candidate) finding.Finding {
	c.Line, c.Column = finding.Position(p.before.Sources[c.site.file], c.site.origin)
	return c.Finding
}

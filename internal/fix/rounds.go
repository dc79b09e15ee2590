package fix

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

// maxRounds stops fixes that undo or renew one another. Real code needs two or three.
const maxRounds = 50

// Analyse runs the rules, with an overlay in place of some files on disk.
type Analyse func(overlay map[string][]byte) (*driver.Result, error)

// A Plan is the outcome of all fixes, not yet written.
type Plan struct {
	Changes []Change       // sorted
	After   *driver.Result // what is left once the changes are made
	Refused []load.Error   // fixes that were not made, and why
}

// A Change is a file's new content.
type Change struct {
	File     string
	Old, New []byte
	Fixes    int
}

type planner struct {
	Plan
	analyse  Analyse
	overlay  map[string][]byte
	applied  map[string]int
	singly   map[string]bool // files whose fixes broke the build when combined
	rejected map[string]bool // fixes, by identity
}

// A step is what one round does to one file.
type step struct {
	content []byte
	first   finding.Finding
	fixes   int
}

// Prepare applies fixes in memory, round after round. A round that does not type-check is taken back.
func Prepare(before *driver.Result, analyse Analyse) (*Plan, error) {
	p := &planner{
		Plan: Plan{After: before}, analyse: analyse, overlay: map[string][]byte{},
		applied: map[string]int{}, singly: map[string]bool{}, rejected: map[string]bool{},
	}
	for round, steps := 0, p.steps(); len(steps) > 0; round, steps = round+1, p.steps() {
		if round == maxRounds {
			return nil, fmt.Errorf("the fixes do not settle after %d rounds, so none was made; leave out a rule with -disable", maxRounds)
		}
		if err := p.try(steps); err != nil {
			return nil, err
		}
	}
	for _, file := range slices.Sorted(maps.Keys(p.overlay)) {
		p.Changes = append(p.Changes, Change{file, before.Sources[file], p.overlay[file], p.applied[file]})
	}
	return &p.Plan, nil
}

// identity tells a finding from others even after edits elsewhere have moved it.
func (p *planner) identity(f finding.Finding) string {
	return f.File + f.Rule + f.Message + finding.Line(p.After.Sources[f.File], f.Line)
}

func (p *planner) steps() map[string]step {
	byFile := map[string][]finding.Finding{}
	for _, f := range p.After.Findings {
		if f.Fix != nil && (len(p.rejected) == 0 || !p.rejected[p.identity(f)]) {
			file := f.Fix.Edits[0].File
			byFile[file] = append(byFile[file], f)
		}
	}
	names := map[string]string{}
	for _, pkg := range p.After.Program.Packages {
		names[pkg.Path] = pkg.Types.Name()
	}
	steps := map[string]step{}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		if s, ok := p.step(file, byFile[file], names); ok {
			steps[file] = s
		}
	}
	return steps
}

func (p *planner) step(file string, findings []finding.Finding, names map[string]string) (step, bool) {
	src := p.After.Sources[file]
	if reason := protected(file, src, p.After.Program.Env.GOMODCACHE); reason != "" {
		for _, f := range findings {
			p.reject(f, reason)
		}
		return step{}, false
	}
	if p.singly[file] {
		findings = findings[:1]
	}
	var fixes []*finding.Fix
	for _, f := range findings {
		fixes = append(fixes, f.Fix)
	}
	content, taken := rewrite(src, fixes, func(path string) string { return names[path] })
	return step{content, findings[0], taken}, !bytes.Equal(content, src)
}

func (p *planner) reject(f finding.Finding, reason string) {
	p.rejected[p.identity(f)] = true
	refusal := load.Error{Message: fmt.Sprintf("the %s fix was not made: %s", f.Rule, reason)}
	refusal.Pos.Filename, refusal.Pos.Line, refusal.Pos.Column = f.File, f.Line, f.Column
	p.Refused = append(p.Refused, refusal)
}

func (p *planner) try(steps map[string]step) error {
	overlay := maps.Clone(p.overlay)
	for file, s := range steps {
		overlay[file] = s.content
	}
	after, err := p.analyse(overlay)
	if err != nil {
		return err
	}
	if broken := newErrors(p.After, after); len(broken) > 0 {
		p.blame(steps, broken)
		return nil
	}
	p.overlay, p.After = overlay, after
	for file, s := range steps {
		p.applied[file] += s.fixes
	}
	return nil
}

// blame finds the steps that broke the build. Their files go on one fix at a time, and a fix that
// breaks it alone is given up.
func (p *planner) blame(steps map[string]step, broken []load.Error) {
	files := slices.Sorted(maps.Keys(steps))
	culprits := map[string]load.Error{}
	for _, err := range slices.Backward(broken) {
		for _, file := range suspects(files, err.Pos.Filename) {
			culprits[file] = err
		}
	}
	for _, file := range slices.Sorted(maps.Keys(culprits)) {
		if s := steps[file]; s.fixes == 1 {
			p.reject(s.first, "the result would not compile: "+culprits[file].Message)
		} else {
			p.singly[file] = true
		}
	}
}

// suspects returns the changed files that are nearest to an error.
func suspects(changed []string, errorFile string) []string {
	if slices.Contains(changed, errorFile) {
		return []string{errorFile}
	}
	beside := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return filepath.Dir(file) != filepath.Dir(errorFile) })
	if len(beside) > 0 {
		return beside
	}
	return changed
}

func newErrors(before, after *driver.Result) (fresh []load.Error) {
	known := map[string]bool{}
	for _, p := range before.Program.Packages {
		known[p.ID] = len(p.Errors) > 0
	}
	for _, p := range after.Program.Packages {
		if !known[p.ID] {
			fresh = append(fresh, p.Errors...)
		}
	}
	return fresh
}

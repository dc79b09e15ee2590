package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/baseline"
	"github.com/shutdownlint/shutdownlint/internal/config"
	"github.com/shutdownlint/shutdownlint/internal/fix"
	"github.com/shutdownlint/shutdownlint/internal/output"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

// A storedBaseline is what -write-baseline finds in its file.
type storedBaseline struct {
	*baseline.Baseline
	text   []byte
	exists bool
}

// previousBaseline returns nil without -write-baseline. It refuses a file that holds anything but a baseline.
func (l *linter) previousBaseline() (*storedBaseline, error) {
	if l.writeBaseline == "" {
		return nil, nil
	}
	text, err := os.ReadFile(l.writeBaseline)
	stored := &storedBaseline{&baseline.Baseline{Path: l.writeBaseline}, text, err == nil}
	if errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(l.writeBaseline))
	} else if len(bytes.TrimSpace(text)) > 0 {
		stored.Baseline, err = baseline.Parse(l.writeBaseline, text)
	}
	if err != nil {
		return nil, fmt.Errorf("the baseline was not written: %w", err)
	}
	return stored, nil
}

// rewriteBaseline lists the run's findings, and keeps the entries on which the run has no word.
func (l *linter) rewriteBaseline(stored *storedBaseline, targets []*target) (err error) {
	if len(l.problems) > 0 {
		return errors.New("the baseline was not written, since it would lack the findings of that code; correct it, or exclude it in " + config.Name)
	}
	stored.Entries = slices.DeleteFunc(stored.Entries, judged(stored.Baseline, targets))
	kept := len(stored.Entries)
	stored.Add(l.findings)
	if stored.exists {
		err = fix.Change{File: stored.Path, Old: stored.text, New: stored.Text()}.Write()
	} else {
		err = fix.Create(stored.Path, stored.Text())
	}
	if err != nil {
		return fmt.Errorf("the baseline %s was not written: %w", stored.Path, err)
	}
	message := fmt.Sprintf("%s lists %s", l.relative(stored.Path), output.Count(len(stored.Entries), "finding", "findings"))
	if kept > 0 {
		message += fmt.Sprintf(", of which %d were kept from files or rules that this run left out", kept)
	}
	if slices.ContainsFunc(targets, func(t *target) bool { return t.policy.Config.Baseline != stored.Path }) {
		message += "; pass it as -baseline, or name it in " + config.Name
	}
	complain(message)
	return nil
}

// judged returns a test for the entries whose finding the run would have reported if it were still there.
func judged(b *baseline.Baseline, targets []*target) func(baseline.Entry) bool {
	rules := map[string][]string{} // by the entries' name for a file
	for _, t := range targets {
		for _, file := range t.files {
			name := tree.Relative(filepath.Dir(b.Path), file)
			rules[name] = append(rules[name], ruleset.Names(t.Rules)...)
		}
	}
	return func(e baseline.Entry) bool {
		_, err := os.Stat(b.FileOf(e))
		return slices.Contains(rules[e.File], e.Rule) || errors.Is(err, fs.ErrNotExist) ||
			slices.ContainsFunc(targets, func(t *target) bool { return t.policy.Config.Excludes(b.FileOf(e), e.Rule) })
	}
}

// noteGoneEntries names the entries that no longer match. They would hide the defect's return.
func (l *linter) noteGoneEntries(targets []*target) {
	for i, t := range targets {
		b := t.policy.Baseline
		shares := func(other *target) bool { return other.policy.Baseline.Path == b.Path }
		if len(b.Entries) == 0 || slices.IndexFunc(targets, shares) < i {
			continue
		}
		sharing := slices.DeleteFunc(slices.Clone(targets), func(other *target) bool { return !shares(other) })
		isJudged, matched, gone := judged(b, sharing), map[baseline.Entry]bool{}, 0
		for _, other := range sharing {
			for _, e := range other.matched {
				matched[e] = true
			}
		}
		for _, e := range b.Entries {
			if !matched[e] && isJudged(e) {
				gone++
				complain(output.Printable(fmt.Sprintf("note: a baseline entry no longer matches: %s: %s (%s)", l.relative(b.FileOf(e)), e.Subject(), e.Rule)))
			}
		}
		if gone > 0 {
			complain(fmt.Sprintf("note: to drop %s, run again with -write-baseline %s", output.Count(gone, "entry", "entries"), l.relative(b.Path)))
		}
	}
}

package driver

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/internal/load"
)

const (
	errorsShown = 10
	namesShown  = 3
)

// A Failure says which code was not analysed, and why.
type Failure struct {
	Errors  []load.Error // why it does not load, or where an analysis gave up
	Summary string       // what was lost, and the remedy
	AtLimit bool         // the code loads, and an analysis gave up on it
}

func (r *run) failures() []Failure {
	lost := map[string][]string{}
	for _, p := range r.prog.Packages {
		if blocker := r.units[p].blocker; p.Root && p.Own && blocker != nil {
			lost[cause(blocker)] = append(lost[cause(blocker)], p.Path)
		}
	}
	var failures []Failure
	told := map[load.Error]bool{}
	for _, p := range r.prog.Packages {
		if errs := untold(told, p); len(errs) > 0 {
			failures = append(failures, Failure{Errors: errs[:min(len(errs), errorsShown)], Summary: loss(lost[cause(p)])})
		}
		if skipped := r.units[p].skipped(told); len(skipped) > 0 {
			failures = append(failures, Failure{Errors: skipped, AtLimit: true})
		}
		for _, summary := range r.units[p].complaints() {
			if !slices.ContainsFunc(failures, func(f Failure) bool { return f.Summary == summary }) {
				failures = append(failures, Failure{Summary: summary})
			}
		}
	}
	for _, pattern := range r.prog.Unmatched() {
		failures = append(failures, Failure{Summary: fmt.Sprintf(
			"no package matches %s; check the pattern, or name the build tags with -tags", pattern)})
	}
	return failures
}

func (u *unit) complaints() []string {
	if u.Root && !u.Own && len(u.Errors) == 0 && u.ForTest == "" {
		return []string{u.Path + " was not analysed: it is a dependency, and the rules read your own module only; run shutdownlint in a checkout of it"}
	}
	return u.mishaps
}

// skipped returns the places where an analysis gave up, but for those that another variant has told.
func (u *unit) skipped(told map[load.Error]bool) (fresh []load.Error) {
	if !u.Root || u.outcome == nil {
		return nil
	}
	for _, place := range u.outcome.Skipped {
		if !told[place] {
			told[place], fresh = true, append(fresh, place)
		}
	}
	return fresh
}

// cause is the same for a package's variants, and for all the packages of a module that cannot be had.
func cause(broken *load.Package) string {
	if broken.Own {
		return broken.Path
	}
	return broken.Errors[0].Message
}

// untold drops the errors that another package with the same cause has too.
func untold(told map[load.Error]bool, p *load.Package) []load.Error {
	var fresh []load.Error
	for _, err := range p.Errors {
		key := err
		if !p.Own {
			key.Pos = token.Position{}
		}
		if !told[key] {
			told[key] = true
			fresh = append(fresh, err)
		}
	}
	return fresh
}

func loss(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	var names []string
	for _, path := range paths {
		if !slices.Contains(names, path) {
			names = append(names, path)
		}
	}
	return "not analysed in full: " + Enumerate(names) + "; correct the error above and run again"
}

// Enumerate lists the first few names and counts the rest.
func Enumerate(names []string) string {
	if len(names) <= namesShown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:namesShown], ", "), len(names)-namesShown)
}

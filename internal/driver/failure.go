package driver

import (
	"fmt"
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
	Package string       // where the cause lies
	Dir     string       // its folder, if it has one
	Errors  []load.Error // why it does not load; empty if it does
	Summary string       // what was lost, and the remedy
}

func (r *run) failures() []Failure {
	lost := map[string][]string{}
	for _, p := range r.prog.Packages {
		if blocker := r.units[p].blocker; p.Root && p.Own && blocker != nil {
			lost[blocker.Path] = append(lost[blocker.Path], p.Path)
		}
	}
	var failures []Failure
	told := map[load.Error]bool{}
	for _, p := range r.prog.Packages {
		if errs := untold(told, p.Errors); len(errs) > 0 {
			failures = append(failures, Failure{p.Path, p.Dir, errs[:min(len(errs), errorsShown)], loss(lost[p.Path])})
		}
		for _, summary := range r.units[p].complaints() {
			if !slices.ContainsFunc(failures, func(f Failure) bool { return f.Summary == summary }) {
				failures = append(failures, Failure{Package: p.Path, Dir: p.Dir, Summary: summary})
			}
		}
	}
	if !slices.ContainsFunc(r.prog.Packages, func(p *load.Package) bool { return p.Root }) {
		failures = append(failures, Failure{Summary: fmt.Sprintf(
			"no package matches %s; check the pattern, or name the build tags with -tags", strings.Join(r.Patterns, " "))})
	}
	return failures
}

func (u *unit) complaints() []string {
	if u.Root && !u.Own && len(u.Errors) == 0 && u.ForTest == "" {
		return []string{u.Path + " was not analysed: it is a dependency, and the rules read your own module only; run shutdownlint in a checkout of it"}
	}
	if u.Root && u.outcome != nil {
		return slices.Concat(u.mishaps, u.outcome.Skipped)
	}
	return u.mishaps
}

// untold drops the errors that another variant of the package has too.
func untold(told map[load.Error]bool, errs []load.Error) []load.Error {
	var fresh []load.Error
	for _, err := range errs {
		if !told[err] {
			told[err] = true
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
	list := strings.Join(names[:min(len(names), namesShown)], ", ")
	if len(names) > namesShown {
		list += fmt.Sprintf(" and %d more", len(names)-namesShown)
	}
	return "not analysed in full: " + list + "; correct the error above and run again"
}

// Package driver runs analyzers on the user's packages. It analyses only what has changed since
// an earlier run, and never a dependency.
package driver

import (
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

// A Config says what to run, and on what.
type Config struct {
	load.Config
	Rules    []*analysis.Analyzer
	Progress func(done, total int) // may be nil; called from many goroutines
}

// A Result is what one run found. Its file names are absolute.
type Result struct {
	Findings []finding.Finding
	Failures []Failure
	Program  *load.Program
	Sources  map[string][]byte // the user's files as they were analysed
	Analysed int               // packages that were not in the cache
}

type run struct {
	Config
	prog     *load.Program
	setup    cache.Key
	units    map[*load.Package]*unit
	facts    sync.Map // *types.Package to its factSet, once that is complete
	total    int
	done     atomic.Int64
	analysed atomic.Int64
}

// A unit is the state of one package in a run.
type unit struct {
	*load.Package
	needed   bool
	imported bool          // by a package that is needed
	outcome  *outcome      // from the cache or from this run
	twin     *unit         // the variant whose outcome stands for this one's
	blocker  *load.Package // the package whose errors keep this one from being checked
	mishaps  []string      // what went wrong in the analyzers
	searched bool          // the cache was asked for the outcome
}

// Run analyses the packages. An error means that none could be listed.
func Run(config Config) (*Result, error) {
	if err := analysis.Validate(config.Rules); err != nil {
		return nil, err
	}
	prog, err := load.List(config.Config)
	if err != nil {
		return nil, err
	}
	return runOn(prog, config)
}

func runOn(prog *load.Program, config Config) (_ *Result, err error) {
	defer config.Cache.Trim()
	r := &run{Config: config, prog: prog, units: map[*load.Package]*unit{}}
	if r.setup, err = setupKey(config.Rules); err != nil {
		return nil, err
	}
	registerFacts(config.Rules)
	r.plan()
	prog.Select(func(p *load.Package) bool { return r.units[p].isDue() })
	prog.Walk(r.visit)
	return r.result(), nil
}

// plan marks the packages that have to be looked at: those asked for whose outcome is not cached,
// and what they import.
func (r *run) plan() {
	for _, p := range r.prog.Packages {
		r.units[p] = &unit{Package: p}
	}
	for _, p := range r.prog.Packages {
		r.units[p].twin = r.units[p.Twin]
	}
	for _, p := range r.prog.Packages {
		if p.Root && p.Own {
			r.want(r.units[p])
		}
	}
}

// want sees to it that the unit, or its twin, gets an outcome.
func (r *run) want(u *unit) {
	if !r.recall(u.analysed()) {
		for ; u != nil; u = u.twin {
			r.prog.Need(u.Package, r.need)
		}
	}
}

func (r *run) need(p *load.Package) {
	u := r.units[p]
	u.needed = true
	r.total++
	for _, dep := range p.Deps {
		r.units[dep].imported = true
	}
	if p.Own {
		r.want(u)
	}
}

// analysed returns the variant that is analysed for the unit.
func (u *unit) analysed() *unit {
	if u.twin != nil {
		return u.twin.analysed()
	}
	return u
}

// isDue reports whether this run has to analyse the unit.
func (u *unit) isDue() bool { return u.Own && u.outcome == nil && u.twin == nil }

func (r *run) visit(p *load.Package) {
	u := r.units[p]
	if u.twin != nil && p.ForTest == "" && u.twin.blocker != nil {
		u.twin = nil // broken tests do not keep the rest from being analysed
	}
	if u.blocker = r.blocker(u); u.needed && u.blocker == nil {
		if u.isDue() {
			r.prog.Check(p, func(syntax load.Syntax) bool {
				r.analyse(u, syntax)
				return len(u.mishaps) == 0
			})
		} else {
			r.prog.Declare(p)
		}
		if u.blocker = r.blocker(u); p.Own && u.imported && u.blocker == nil {
			r.prog.Reading(func() { r.publishFacts(u) })
		}
	}
	if u.needed && r.Progress != nil {
		r.Progress(int(r.done.Add(1)), r.total)
	}
}

func (r *run) blocker(u *unit) *load.Package {
	if len(u.Errors) > 0 {
		return u.Package
	}
	for _, dep := range u.Deps {
		if blocker := r.units[dep].blocker; blocker != nil {
			return blocker
		}
	}
	if u.twin != nil {
		return u.twin.blocker
	}
	return nil
}

func (r *run) result() *Result {
	result := &Result{Program: r.prog, Sources: map[string][]byte{}, Analysed: int(r.analysed.Load())}
	reporting := map[string]*unit{}
	for _, p := range r.prog.Packages {
		// The variant with tests has all the plain one's files, and its fixes heed the tests' names.
		if u := r.units[p]; p.Root && u.blocker == nil && u.outcome != nil && (reporting[p.Path] == nil || p.ForTest != "") {
			reporting[p.Path] = u
		}
	}
	for _, u := range reporting {
		result.Findings = append(result.Findings, u.outcome.Findings...)
		for _, file := range u.Files {
			result.Sources[file.Name] = file.Content
		}
	}
	result.Findings = finding.Sorted(result.Findings)
	result.Failures = r.failures()
	return result
}

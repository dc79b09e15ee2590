package deletion

import (
	"iter"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Graph holds the paths of one function in one scenario, through all that it calls. Paths meet
// only where nothing tells them apart any more.
type Graph struct {
	Steps []*Step // the entry first, and each after one that leads to it
}

// A Step is one thing that happens on a path.
type Step struct {
	Site
	Kind    Kind
	Subject bool         // the object is the subject; for a write, it may be
	Nearby  bool         // of a read: the object is in the subject's namespace
	Found   bool         // of a delete: where its object came from is not known
	Outside bool         // of a delete: it is not of an API object
	Summary bool         // of a delete or a create: a function that was not entered may make one
	Quiet   bool         // of an exit: there is no error and no requeue
	Fails   bool         // of an exit: there is an error
	Type    model.Symbol // of the object, if it is known
	Edits   []*Edit      // those that the step makes, stores or hands on
	InBase  []*Edit      // of a patch: those that it leaves out, because its base has them too
	Next    []Edge
	id      int
}

// A Kind says what a step does.
type Kind uint8

// The kinds of step.
const (
	Passes   Kind = iota // a place where paths may meet
	Forks                // one outcome of a call begins
	Branches             // an if or a switch
	Tests                // reads the subject's deletion timestamp
	Edits                // an object's finalizers
	Reads                // one object
	Lists
	Creates
	Updates // or patches
	WritesStatus
	Deletes
	Owns       // makes the subject the owner of something
	Changes    // memory that is not followed, or something out of view
	HandsOn    // an edited object, to code that may store it
	LosesSight // of the subject's finalizers, which may be edited here
	Skips      // a function that is not entered
	Rejects    // a tombstone
	Unwraps    // a tombstone, or hands it on
	Panics
	Exits
)

// An Edge leads to a step that can come next.
type Edge struct {
	To *Step
	By Way
}

// A Way is a set of conditions under which a path is taken.
type Way uint8

// The ways.
const (
	Plainly    Way = 0         // all goes well
	WhenAbsent Way = 1 << iota // a read meets NotFound
	OnFailure                  // a call fails
	Unsurely                   // by a value that was lost

	Surely = WhenAbsent | OnFailure
	AnyWay = Surely | Unsurely
)

// Outcome returns the step that follows a request which ends in one way, or nil.
func (s *Step) Outcome(by Way) *Step {
	for _, edge := range s.Next {
		if edge.By == by {
			return edge.To
		}
	}
	return nil
}

// FindsNothing returns the step that follows a Get of an object that is gone, or a List of none. It may be nil.
func (s *Step) FindsNothing() *Step {
	if s.Kind == Lists && len(s.Next) == 3 {
		return s.Next[1].To
	}
	return s.Outcome(WhenAbsent)
}

// Removes reports whether the step removes a finalizer of the subject, in memory or on the server.
func (s *Step) Removes() bool {
	return s.Kind != HandsOn && slices.ContainsFunc(s.Edits, func(e *Edit) bool { return e.Subject && e.Kind == flatir.Removes })
}

// Adds is Removes for an add.
func (s *Step) Adds() bool {
	return s.Kind != HandsOn && slices.ContainsFunc(s.Edits, func(e *Edit) bool { return e.Subject && e.Kind == flatir.Adds })
}

// Stores reports whether the step is a write, or leaves one to code out of view.
func (s *Step) Stores() bool {
	return s.Kind == Updates || s.Kind == Creates || s.Kind == WritesStatus || s.Kind == HandsOn
}

// Makes reports whether the step creates, updates or patches an object other than the subject.
func (s *Step) Makes() bool {
	return (s.Kind == Creates || s.Kind == Updates) && !s.Subject && !model.IsTransient(s.Type)
}

// Paths holds the steps that some paths reach, the nearest first.
type Paths struct {
	Steps []*Step
	from  []*Step // by id: the step before, or the start itself
}

// From returns the paths from a step that take only some ways. They end at the steps for which
// stop, which may be nil, is true. A nil step has none.
func From(start *Step, ways Way, stop func(*Step) bool) Paths {
	if start == nil {
		return Paths{}
	}
	var p Paths
	p.add(start, start)
	for i := 0; i < len(p.Steps); i++ { //nolint:intrange // the list grows
		if i > 0 && stop != nil && stop(p.Steps[i]) {
			continue
		}
		for _, edge := range p.Steps[i].Next {
			if edge.By&^ways == 0 && !p.Has(edge.To) {
				p.add(edge.To, p.Steps[i])
			}
		}
	}
	return p
}

func (p *Paths) add(s, from *Step) {
	if missing := s.id + 1 - len(p.from); missing > 0 {
		p.from = append(p.from, make([]*Step, missing)...)
	}
	p.Steps, p.from[s.id] = append(p.Steps, s), from
}

// Paths returns those from the entry.
func (g *Graph) Paths(ways Way, stop func(*Step) bool) Paths { return From(g.Steps[0], ways, stop) }

// Has reports whether the paths reach a step.
func (p Paths) Has(s *Step) bool { return s.id < len(p.from) && p.from[s.id] != nil }

// First returns the nearest step that matches, or nil.
func (p Paths) First(matches func(*Step) bool) *Step {
	if i := slices.IndexFunc(p.Steps, matches); i >= 0 {
		return p.Steps[i]
	}
	return nil
}

// Back yields the steps of a shortest path to s, from s back to the start.
func (p Paths) Back(s *Step) iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for yield(s) && p.Has(s) && s != p.Steps[0] {
			s = p.from[s.id]
		}
	}
}

// Sites returns the places that the paths reach.
func (p Paths) Sites() Sites {
	sites := Sites{map[Site]bool{}, map[Site]bool{}}
	for _, s := range p.Steps {
		if sites.reached[s.Site] = true; s.Kind == Skips {
			sites.skipped[s.Site] = true
		}
	}
	return sites
}

// Sites is a set of places, which serves to compare paths, those of two scenarios too.
type Sites struct{ reached, skipped map[Site]bool }

// Has reports whether a place is reached, or lies in a call that was not entered.
func (s Sites) Has(at Site) bool {
	for outer := at.Frame.Caller; outer.Frame != nil; outer = outer.Frame.Caller {
		if s.skipped[outer] {
			return true
		}
	}
	return s.reached[at]
}

// LeadingTo returns the steps from which some ways lead to one that matches.
func (g *Graph) LeadingTo(ways Way, matches func(*Step) bool) func(*Step) bool {
	before, leads := make([][]*Step, len(g.Steps)), make([]bool, len(g.Steps))
	var pending []*Step
	for _, s := range g.Steps {
		for _, edge := range s.Next {
			if edge.By&^ways == 0 {
				before[edge.To.id] = append(before[edge.To.id], s)
			}
		}
		if matches(s) {
			pending = append(pending, s)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if s := pending[0]; !leads[s.id] {
			leads[s.id], pending = true, append(pending, before[s.id]...)
		}
	}
	return func(s *Step) bool { return s != nil && leads[s.id] }
}

// Is returns a test for steps of some kinds.
func Is(kinds ...Kind) func(*Step) bool {
	return func(s *Step) bool { return slices.Contains(kinds, s.Kind) }
}

package deletion

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Gate is a read of another object that stands ahead of the removal of a deleting subject's finalizer.
type Gate struct {
	Read, Removal *Step  // the removal only if there is no excuse
	Excuse        string // why the subject goes even if that object has gone first; empty if it does not
}

// Object names what is read, for a message.
func (g Gate) Object() string {
	if g.Read.Type == "" || g.Read.Type.Under(model.Meta) {
		return "that object"
	}
	return "the " + g.Read.Type.Name()
}

// Gates returns one for each such read.
func (r *Reconciler) Gates() []Gate {
	var gates []Gate
	releases := r.Held.LeadingTo(AnyWay, MayRelease)
	isRemoval := func(s *Step) bool { return s.Removes() && !r.LiveSites.Has(s.Site) }
	removes := r.Held.LeadingTo(AnyWay, isRemoval)
	early := slices.DeleteFunc(r.Held.Paths(Unsurely, MayRelease).Steps, func(s *Step) bool { return !MayRelease(s) || r.LiveSites.Has(s.Site) })
	before := r.Held.Paths(WhenAbsent, MayRelease)
	subject := before.First(func(s *Step) bool { return s.Subject })
	for _, read := range before.Steps {
		if read.Kind != Reads || read.Subject || subject != nil && read.Type == subject.Type && model.IsCustomKind(read.Type) { // it may be the subject, by another key
			continue
		}
		// One call of the read that lets the subject go, in one state, is enough.
		i := slices.IndexFunc(gates, func(g Gate) bool { return g.Read.Site == read.Site })
		if !removes(read.Outcome(Plainly)) || i >= 0 && gates[i].Excuse != "" {
			continue
		}
		if excuse := r.excuseGate(before, early, read, releases); i < 0 {
			gates = append(gates, Gate{Read: read, Excuse: excuse})
		} else {
			gates[i].Excuse = excuse
		}
	}
	for i, gate := range gates {
		if gate.Excuse == "" {
			gates[i].Removal = From(gate.Read.Outcome(Plainly), AnyWay, isRemoval).First(isRemoval)
		}
	}
	return gates
}

// excuseGate is given the paths up to a removal, and the removals that no missing object leads to.
func (r *Reconciler) excuseGate(before Paths, early []*Step, read *Step, releases func(*Step) bool) string {
	absent := read.Outcome(WhenAbsent)
	if releases(absent) {
		return "the finalizer can be removed after NotFound too"
	}
	if create := From(absent, WhenAbsent, nil).First(func(s *Step) bool { return s.Kind == Creates && s.Makes() }); create != nil {
		return "what is missing may be created, at " + create.Where()
	}
	for earlier := range before.Back(read) {
		if earlier.Kind == Reads && earlier.Site != read.Site && earlier.Type == read.Type && !earlier.Subject &&
			releases(earlier.Outcome(WhenAbsent)) && !From(earlier.Outcome(WhenAbsent), WhenAbsent, nil).Sites().Has(read.Site) {
			return "the read at " + earlier.Where() + " lets the object go if this one is missing"
		}
	}
	behind := From(read, AnyWay, nil)
	for _, other := range early {
		if behind.First(func(s *Step) bool { return s.Site == other.Site }) == nil {
			return "the finalizer may also be removed at " + other.Where() + ", ahead of this read"
		}
	}
	if r.Live.guards(read.Type) {
		return "the reconciler puts a finalizer on an object of this kind"
	}
	return ""
}

// Guards reports whether any of the package's code puts a finalizer on an object of a kind that is not its subject.
func (p *Package) Guards(kind model.Symbol) bool {
	return slices.ContainsFunc(p.Reconcilers, func(r *Reconciler) bool { return r.Live.guards(kind) }) ||
		slices.ContainsFunc(p.Others, func(g *Graph) bool { return g.guards(kind) })
}

func (g *Graph) guards(kind model.Symbol) bool {
	return kind != "" && slices.ContainsFunc(g.Steps, func(s *Step) bool {
		return s.Kind == Edits && !s.Subject && s.Edits[0].Kind == flatir.Adds && s.Edits[0].Type == kind
	})
}

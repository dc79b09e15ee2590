package deletion

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Gate is a read of another object that stands ahead of the removal of a deleting subject's finalizer.
type Gate struct {
	Read, Removal *Step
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
	before := r.Held.Paths(WhenAbsent, MayRelease)
	subject := before.First(func(s *Step) bool { return s.Subject })
	for _, read := range before.Steps {
		if read.Kind != Reads || read.Subject || subject != nil && read.Type == subject.Type && model.IsCustomKind(read.Type) { // it may be the subject, by another key
			continue
		}
		removal := From(read.Outcome(Plainly), AnyWay, nil).First(func(s *Step) bool { return s.Removes() && !r.LiveSites.Has(s.Site) })
		if removal == nil {
			continue
		}
		gate := Gate{read, removal, r.excuseGate(before, read, releases)}
		// One call of the read that lets the subject go, in one state, is enough.
		if i := slices.IndexFunc(gates, func(g Gate) bool { return g.Read.Site == read.Site }); i < 0 {
			gates = append(gates, gate)
		} else if gates[i].Excuse == "" {
			gates[i] = gate
		}
	}
	return gates
}

func (r *Reconciler) excuseGate(before Paths, read *Step, releases func(*Step) bool) string {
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
	behind := From(read, AnyWay, nil).Sites()
	if other := r.Held.Paths(Unsurely, MayRelease).First(func(s *Step) bool { return MayRelease(s) && !behind.Has(s.Site) && !r.LiveSites.Has(s.Site) }); other != nil {
		return "the finalizer may also be removed at " + other.Where() + ", ahead of this read"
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

package deletion

import (
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Wait is a read that keeps the deleting subject's finalizer in place for as long as it finds something.
type Wait struct {
	Read, Removal *Step
	Kind          model.Symbol // of what it finds
	Requeues      bool         // a pass that waits may ask for another, or fail
}

// Waits returns one for each such read that only a deleting subject leads to.
func (r *Reconciler) Waits() []Wait {
	var waits []Wait
	releases := r.Held.LeadingTo(AnyWay, MayRelease)
	for _, read := range r.Held.Paths(WhenAbsent, MayRelease).Steps {
		if read.Kind != Reads && read.Kind != Lists || read.Subject || r.LiveSites.Has(read.Site) ||
			slices.ContainsFunc(waits, func(w Wait) bool { return w.Read.Site == read.Site }) {
			continue
		}
		ends := func(s *Step) bool { return MayRelease(s) || s.Site == read.Site && s.Kind == read.Kind }
		removal := From(read.FindsNothing(), WhenAbsent, ends).First((*Step).Removes)
		if removal == nil {
			continue
		}
		anyway := From(read.FindsNothing(), AnyWay, ends).Sites()
		for _, s := range From(read.Outcome(Plainly), Plainly, func(s *Step) bool { return ends(s) || !releases(s) }).Steps {
			if releases(s) {
				continue
			}
			rest := From(s, Unsurely, nil)
			if rest.First(func(s *Step) bool { return !anyway.Has(s.Site) }) != nil && rest.First(Is(Exits)) != nil {
				requeues := rest.First(func(s *Step) bool { return s.Kind == Exits && !s.Quiet }) != nil
				waits = append(waits, Wait{read, removal, model.Symbol(strings.TrimSuffix(string(read.Type), "List")), requeues})
				break
			}
		}
	}
	return waits
}

// SelfDeletes returns the deletes of the subject that stand ahead of its deletion branch and end the pass. The next
// pass takes the same way, as nothing has been written.
func (r *Reconciler) SelfDeletes() []*Step {
	var found []*Step
	releases := r.Held.LeadingTo(AnyWay, MayRelease)
	writes := Is(Creates, Updates, WritesStatus, HandsOn, LosesSight)
	if !releases(r.Held.Steps[0]) {
		return nil
	}
	for _, s := range r.Held.Paths(WhenAbsent, func(s *Step) bool { return writes(s) || s.Kind == Tests }).Steps {
		if s.Kind == Deletes && s.Subject && !releases(s) && From(s, AnyWay, nil).First(writes) == nil {
			found = append(found, s)
		}
	}
	return found
}

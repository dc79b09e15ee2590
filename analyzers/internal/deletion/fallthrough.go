package deletion

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
)

// A Fallthrough is a path on which a deleting subject goes on into code for live ones.
type Fallthrough struct {
	Branch  Site  // where the path parts from a live subject's, in the function in which it comes back
	Removal *Step // of the finalizer
	Remake  *Step // what then creates or changes an object, or adds the finalizer again
}

// Fallthroughs returns one for each branch that removes the finalizer and does not end the pass.
func (r *Reconciler) Fallthroughs() []Fallthrough {
	var found []Fallthrough
	paths := r.Held.Paths(Surely, nil)
	for _, removal := range paths.Steps {
		if removal.Kind != Edits || !removal.Removes() || r.LiveSites.Has(removal.Site) {
			continue
		}
		remake := From(removal, WhenAbsent, Is(LosesSight)).First(func(s *Step) bool {
			return (s.Makes() && !s.IsDeferred() || s.Kind == Edits && s.Adds()) && r.LiveSites.Has(s.Site)
		})
		if remake == nil {
			continue
		}
		branch := r.Parting(paths, removal).Beside(remake.Site)
		if !slices.ContainsFunc(found, func(f Fallthrough) bool { return f.Branch == branch }) {
			found = append(found, Fallthrough{branch, removal, remake})
		}
	}
	return found
}

// Parting returns the last branch on the way to a step that a live subject comes to as well.
func (r *Reconciler) Parting(paths Paths, to *Step) Site {
	for s := range paths.Back(to) {
		if s.Kind == Branches && r.LiveSites.Has(s.Site) {
			return s.Site
		}
	}
	return to.Site
}

// IsDeferred reports whether a site runs in a deferred call.
func (s Site) IsDeferred() bool {
	for outer := range s.Outward() {
		if outer.Instr().Op == flatir.Defer {
			return true
		}
	}
	return false
}

// IsRelease reports whether a step stores the removal of the subject's finalizer, or leaves that to code out of view.
func IsRelease(s *Step) bool {
	return s.Stores() && slices.ContainsFunc(s.Edits, func(e *Edit) bool { return e.Subject && e.Kind == flatir.Removes })
}

// MayRelease reports whether a step removes the subject's finalizer, or may do so unseen.
func MayRelease(s *Step) bool { return s.Removes() || s.Kind == LosesSight }

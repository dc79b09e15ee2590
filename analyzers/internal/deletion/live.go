package deletion

import (
	"slices"

	"honnef.co/go/tools/go/ir"
)

// ReleasesOnlyLive reports whether a call stores the removal of a live subject's finalizer and is made in no other
// scenario, while a deleting subject loses its finalizer elsewhere.
func (p *Package) ReleasesOnlyLive(call ir.Instruction) bool {
	during := func(s *Step) bool {
		for at := range s.Outward() {
			if at.Frame.Own && at.PC >= 0 && at.Instr().Source() == call {
				return true
			}
		}
		return false
	}
	reaches := func(g *Graph) bool { return slices.ContainsFunc(g.Steps, during) }
	found := false
	for _, r := range p.Reconcilers {
		if reaches(r.Held) || reaches(r.Released) {
			return false
		}
		found = found || slices.ContainsFunc(r.Held.Steps, IsRelease) &&
			slices.ContainsFunc(r.Live.Steps, func(s *Step) bool { return IsRelease(s) && during(s) })
	}
	return found && !slices.ContainsFunc(p.Others, reaches)
}

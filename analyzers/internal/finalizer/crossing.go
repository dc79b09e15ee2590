package finalizer

import "github.com/shutdownlint/shutdownlint/analyzers/internal/source"

// A drop is a call whose error is lost, and that only an importer can show to matter.
type drop struct {
	At    source.Origin
	Kinds kinds
}

// dropsAt returns where a loss's error is dropped: at its call, or inside the function that this calls.
func (c *Code) dropsAt(loss *Loss, dropped kinds) []drop {
	if loss.Inside {
		return c.callee(loss.Call).Drops
	}
	return []drop{{loss.Call.Origin(), dropped}}
}

// originsOf returns the drops of some kinds.
func originsOf(drops []drop, of kinds) (origins []source.Origin) {
	for _, d := range drops {
		if d.Kinds&of != 0 {
			origins = append(origins, d.At)
		}
	}
	return origins
}

// leaveToImporters notes the origins that an exported function passes on.
func (c *Code) leaveToImporters(s *summary) {
	c.Deletes.Open = append(c.Deletes.Open, originsOf(s.Drops, ^anyWrite)...)
	c.Writes.Open = append(c.Writes.Open, originsOf(s.Drops, anyWrite)...)
	for _, object := range s.Blocks {
		c.OpenBlockers = append(c.OpenBlockers, object.At)
	}
}

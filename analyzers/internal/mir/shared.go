package mir

import (
	"runtime"
	"sync"
	"unique"
	"weak"
)

// unitContent is all that a unit from a fact consists of.
type unitContent struct {
	header Unit
	packed unique.Handle[string]
}

// liveUnits maps a unitContent to a weak.Pointer[Unit].
var liveUnits sync.Map

// shared returns this process's one copy of a unit that came in a fact. The fact of each importer
// has a copy of its own, and to unpack them all would take time quadratic in the depth of imports.
func (u *Unit) shared() *Unit {
	if !u.Body.decoded {
		return u
	}
	u.Body.share.Do(func() { u.Body.shared = firstCopy(u) })
	return u.Body.shared
}

func firstCopy(u *Unit) *Unit {
	content := unitContent{*u, u.Body.packed}
	content.header.Body = nil
	own := weak.Make(u)
	live, known := liveUnits.LoadOrStore(content, own)
	if !known {
		runtime.AddCleanup(u, func(content unitContent) { liveUnits.CompareAndDelete(content, own) }, content)
	}
	if first := live.(weak.Pointer[Unit]).Value(); first != nil {
		return first
	}
	return u
}

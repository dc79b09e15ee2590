package mir

import (
	"path/filepath"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Origin returns the node's line, in any unit. That is 0 for a node that the builder made up.
func (n *Node) Origin() source.Origin {
	unit := n.Unit()
	return source.Origin{Package: unit.Path, Func: n.Func().Title(), File: filepath.Join(unit.Dir, unit.Body.files[n.File]), Line: int(n.Line)}
}

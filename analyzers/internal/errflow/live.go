package errflow

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
)

// A liveness tells where a value may still be read. Dropping the rest is what lets paths meet again.
type liveness struct {
	always  bool                    // a literal or a deferred call may read it at any time
	readers []*ir.BasicBlock        // the last first
	blocks  map[*ir.BasicBlock]bool // for a value of a loop, which its next round makes anew
}

// isLive reports whether anything from the start of a block on, after its phis, may read the value.
func (t *Tracer) isLive(v ir.Value, at *ir.BasicBlock) bool {
	if v.Parent() != at.Parent() {
		return true
	}
	l := t.live[v]
	if l == nil {
		l = livenessOf(v)
		t.live[v] = l
	}
	if l.blocks != nil {
		return l.blocks[at]
	}
	return l.always || slices.ContainsFunc(l.readers, at.Reaches)
}

func livenessOf(v ir.Value) *liveness {
	l := &liveness{}
	for _, use := range slices.Backward(*v.Referrers()) {
		switch use := use.(type) {
		case *ir.MakeClosure, *ir.Defer:
			return &liveness{always: true}
		case *ir.Phi:
			for i, edge := range use.Edges {
				if edge == v {
					l.readers = append(l.readers, use.Block().Preds[i])
				}
			}
		default:
			l.readers = append(l.readers, use.Block())
		}
	}
	l.readers = slices.DeleteFunc(l.readers, func(b *ir.BasicBlock) bool { return b.SCC == nil })
	if definition, ok := v.(ir.Instruction); ok && buildir.InLoop(definition.Block()) {
		_, isPhi := v.(*ir.Phi)
		l.blocks = map[*ir.BasicBlock]bool{definition.Block(): isPhi}
		l.markBack(l.readers)
	}
	return l
}

func (l *liveness) markBack(blocks []*ir.BasicBlock) {
	for _, b := range blocks {
		if _, marked := l.blocks[b]; !marked {
			l.blocks[b] = true
			l.markBack(b.Preds)
		}
	}
}

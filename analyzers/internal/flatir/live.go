package flatir

import (
	"iter"
	mathbits "math/bits"
	"slices"
)

type bits []uint64

func (b bits) has(r Reg) bool { return r > 0 && b[r/64]&(1<<(r%64)) != 0 }
func (b bits) remove(r Reg)   { b[r/64] &^= 1 << (r % 64) }

func (b bits) add(regs ...Reg) {
	for _, r := range regs {
		if r > 0 {
			b[r/64] |= 1 << (r % 64)
		}
	}
}

func (b bits) merge(other bits) (grew bool) {
	for i, word := range other {
		grew = grew || word&^b[i] != 0
		b[i] |= word
	}
	return grew
}

// Live yields the registers whose value on reaching pc can still make a difference.
func (f *Func) Live(pc int32) iter.Seq[Reg] {
	f.once.Do(f.findLive)
	return func(yield func(Reg) bool) {
		for i, word := range f.live[pc] {
			for ; word != 0; word &= word - 1 {
				if !yield(Reg(i*64 + mathbits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// IsIdle reports whether the instruction at pc only computes a value that makes no difference.
func (f *Func) IsIdle(pc int32) bool {
	f.once.Do(f.findLive)
	return f.Code[pc].Op <= Derive && !f.live[pc+1].has(f.Code[pc].Dst)
}

func (f *Func) findLive() {
	words := int(f.Regs)/64 + 1
	all := make(bits, words*(len(f.Code)+1))
	f.live = slices.Collect(slices.Chunk(all, words))
	in, edge := make(bits, words), make(bits, words)
	for grew := true; grew; {
		grew = false
		for pc := len(f.Code) - 1; pc >= 0; pc-- {
			instr := &f.Code[pc]
			if clear(in); instr.Op < Return {
				copy(in, f.live[pc+1])
			}
			for _, target := range instr.Targets {
				copy(edge, f.live[target.PC])
				for _, dst := range target.Dst {
					edge.remove(dst)
				}
				for i, dst := range target.Dst {
					if f.live[target.PC].has(dst) {
						edge.add(target.Src[i])
					}
				}
				in.merge(edge)
			}
			if instr.Op > Derive || in.has(instr.Dst) {
				in.remove(instr.Dst)
				in.add(instr.Args...)
			}
			grew = f.live[pc].merge(in) || grew
		}
	}
}

// LeadsTo tells for each pc whether an instruction that matches can run from there on, deferred or not.
func (f *Func) LeadsTo(matches func(*Instr) bool) []bool {
	leads, deferred := make([]bool, len(f.Code)+1), false
	for pc := range f.Code {
		leads[pc] = matches(&f.Code[pc])
		deferred = deferred || leads[pc] && f.Code[pc].Op == Defer
	}
	for grew := true; grew; {
		grew = false
		for pc := len(f.Code) - 1; pc >= 0; pc-- {
			instr := &f.Code[pc]
			if !leads[pc] && (deferred || instr.Op < Return && leads[pc+1] || slices.ContainsFunc(instr.Targets, func(t Target) bool { return leads[t.PC] })) {
				leads[pc], grew = true, true
			}
		}
	}
	return leads
}

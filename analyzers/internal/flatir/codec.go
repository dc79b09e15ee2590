package flatir

import (
	"encoding/binary"
	"slices"
)

// A codec writes a function as bytes, or reads it back. One description serves both ways.
type codec struct {
	reading bool
	data    []byte
	texts   []string // each is spelled out once, and numbered after that
}

func encode(f *Func) []byte {
	c := &codec{}
	c.function(f)
	return slices.Clip(c.data)
}

// decode trusts its input: hosts hand a fact back to the binary that wrote it.
func decode(data []byte) *Func {
	f := &Func{}
	(&codec{reading: true, data: data}).function(f)
	return f
}

func (c *codec) function(f *Func) {
	text(c, &f.Name)
	text(c, &f.Package)
	text(c, &f.File)
	number(c, &f.Traits)
	number(c, &f.Regs)
	list(c, &f.Params, typ)
	list(c, &f.Results, typ)
	list(c, &f.Consts, func(c *codec, k *Const) {
		number(c, &k.Kind)
		number(c, &k.Int)
		text(c, &k.Text)
	})
	list(c, &f.Code, instruction)
}

func instruction(c *codec, i *Instr) {
	number(c, &i.Op)
	number(c, &i.Field)
	number(c, &i.Dst)
	number(c, &i.N)
	list(c, &i.Args, number)
	text(c, &i.Name)
	typ(c, &i.Type)
	if i.Op <= Derive {
		return
	}
	number(c, &i.Line)
	list(c, &i.Types, typ)
	list(c, &i.Targets, func(c *codec, t *Target) {
		number(c, &t.PC)
		list(c, &t.Dst, number)
		list(c, &t.Src, number)
	})
	if i.Op == Call || i.Op == Defer {
		if c.reading {
			i.Callee = &Callee{}
		}
		callee(c, i.Callee)
	}
}

func callee(c *codec, f *Callee) {
	text(c, &f.Name)
	text(c, &f.Fits)
	for _, flag := range []*bool{&f.Dynamic, &f.Virtual, &f.Own, &f.Cleans, &f.Changes} {
		var bit uint8
		if *flag {
			bit = 1
		}
		number(c, &bit)
		*flag = bit == 1
	}
	number(c, &f.Verb)
	for i := range f.Does {
		number(c, &f.Does[i])
	}
	number(c, &f.Role)
	list(c, &f.Results, typ)
}

func typ(c *codec, t *Type) {
	number(c, &t.Class)
	text(c, &t.Name)
}

func number[N ~uint8 | ~int32 | ~int64 | ~uint64 | ~int](c *codec, n *N) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	read, size := binary.Varint(c.data)
	*n, c.data = N(read), c.data[size:]
}

// text uses 0 for the empty text, a positive number for one that was seen, and else the negated length.
func text[S ~string](c *codec, s *S) {
	var tag int
	if !c.reading && *s != "" {
		if tag = slices.Index(c.texts, string(*s)) + 1; tag == 0 {
			tag = -len(*s)
		}
	}
	switch number(c, &tag); {
	case tag < 0 && c.reading:
		*s, c.data = S(c.data[:-tag]), c.data[-tag:]
		c.texts = append(c.texts, string(*s))
	case tag < 0:
		c.data, c.texts = append(c.data, *s...), append(c.texts, string(*s))
	case tag > 0 && c.reading:
		*s = S(c.texts[tag-1])
	}
}

func list[T any](c *codec, all *[]T, each func(*codec, *T)) {
	size := len(*all)
	if number(c, &size); c.reading && size > 0 {
		*all = make([]T, size)
	}
	for i := range *all {
		each(c, &(*all)[i])
	}
}

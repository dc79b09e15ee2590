package variant

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
)

// A Text is a rewritten file, or a part of one, that knows where its pieces come from.
type Text []piece

type piece struct {
	text   string
	from   *File // nil for new code
	offset int
}

func code(format string, args ...any) Text { return Text{{text: fmt.Sprintf(format, args...)}} }

// Bytes returns the content.
func (t Text) Bytes() (content []byte) {
	for _, p := range t {
		content = append(content, p.text...)
	}
	return content
}

// Origin returns the file and the offset that an offset comes from. The file is nil for new code.
func (t Text) Origin(offset int) (*File, int) {
	for _, p := range t {
		if offset < len(p.text) {
			return p.from, p.offset + offset
		}
		offset -= len(p.text)
	}
	return nil, 0
}

type edit struct {
	start, end token.Pos
	with       Text
}

func (e *editor) splice(file *File, start, end token.Pos, with Text) {
	e.edits[file] = append(e.edits[file], edit{start, end, with})
}

func (e *editor) insert(file *File, at token.Pos, with Text) { e.splice(file, at, at, with) }

// replace puts text in a node's place, with the node as its origin.
func (e *editor) replace(file *File, n ast.Node, text string) {
	e.splice(file, n.Pos(), n.End(), Text{{text, file, int(n.Pos() - file.Tree.FileStart)}})
}

// text returns a stretch of a file, with the edits that start in it. One inside another is dropped.
func (e *editor) text(file *File, start, end token.Pos) (text Text) {
	copyUpTo := func(pos token.Pos) {
		from, to := int(start-file.Tree.FileStart), min(int(pos-file.Tree.FileStart), len(file.Src))
		text = append(text, piece{string(file.Src[from:to]), file, from})
	}
	edits := slices.Clone(e.edits[file])
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	for _, edit := range edits {
		if start <= edit.start && edit.start < end {
			copyUpTo(edit.start)
			text, start = append(text, edit.with...), edit.end
		}
	}
	copyUpTo(end)
	return text
}

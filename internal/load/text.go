package load

import (
	"bytes"
	"slices"
	"strings"
)

// A Text is a file as rules see it: with LF line ends, so that none has to think of CRLF.
type Text struct {
	Bytes    []byte
	crlf     []int // the offsets in Bytes of the line ends that are CRLF in the file
	mostCRLF bool
}

func newText(content []byte) Text {
	if !bytes.Contains(content, []byte("\r\n")) {
		return Text{Bytes: content}
	}
	var t Text
	for line := range bytes.Lines(content) {
		if bare, ok := bytes.CutSuffix(line, []byte("\r\n")); ok {
			t.crlf = append(t.crlf, len(t.Bytes)+len(bare))
			t.Bytes = append(append(t.Bytes, bare...), '\n')
		} else {
			t.Bytes = append(t.Bytes, line...)
		}
	}
	t.mostCRLF = 2*len(t.crlf) > bytes.Count(content, []byte("\n"))
	return t
}

// Offset turns an offset in Bytes into one in the file.
func (t Text) Offset(offset int) int {
	returns, _ := slices.BinarySearch(t.crlf, offset)
	return offset + returns
}

// Spelled returns new text with the line ends that most of the file has.
func (t Text) Spelled(text string) string {
	if t.mostCRLF {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

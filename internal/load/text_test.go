package load

import "testing"

func TestOffsetsInMixedLineEnds(t *testing.T) {
	text := newText([]byte("a\r\n\r\nb\nc\r\n"))
	if got := string(text.Bytes); got != "a\n\nb\nc\n" {
		t.Errorf("the text is %q", got)
	}
	for inText, want := range []int{0, 1, 3, 5, 6, 7, 8, 10} {
		if got := text.Offset(inText); got != want {
			t.Errorf("Offset(%d) = %d, want %d", inText, got, want)
		}
	}
	if got := text.Spelled("x\n"); got != "x\r\n" {
		t.Errorf("new text is %q", got)
	}
}

// Package gofmt formats Go source as it was saved: with its line ends and its byte-order mark.
package gofmt

import (
	"bytes"
	"go/format"
	"slices"
)

// Source is format.Source, which by itself drops both.
func Source(src []byte) ([]byte, error) {
	code := bytes.TrimPrefix(src, []byte("\uFEFF"))
	formatted, err := format.Source(bytes.ReplaceAll(code, []byte("\r\n"), []byte("\n")))
	return slices.Concat(src[:len(src)-len(code)], Lines(src, string(formatted))), err
}

// IsClean reports whether Source would change nothing.
func IsClean(src []byte) bool {
	formatted, err := Source(src)
	return err == nil && bytes.Equal(formatted, src)
}

// Lines returns text with the line ends of the file that it is meant for.
func Lines(file []byte, text string) []byte {
	if first, _, _ := bytes.Cut(file, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return bytes.ReplaceAll([]byte(text), []byte("\n"), []byte("\r\n"))
	}
	return []byte(text)
}

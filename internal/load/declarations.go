package load

import "bytes"

// declarations returns Go source without the bodies of its top-level functions, which are most of
// a dependency's text and would cost more to parse than all the rest. Lines keep their numbers.
func declarations(src []byte) []byte {
	out := make([]byte, 0, len(src)/2)
	copied := 0
	for i := 0; i < len(src); {
		next := skipToken(src, i)
		if string(src[i:next]) == "func" && (i == 0 || src[i-1] == '\n') {
			if open, end, ok := findBody(src, next); ok {
				out = append(out, src[copied:open+1]...)
				for range bytes.Count(src[open:end], []byte("\n")) {
					out = append(out, '\n')
				}
				copied, next = end-1, end
			}
		}
		i = next
	}
	return append(out, src[copied:]...)
}

// findBody looks along a signature for its body, and returns where that opens and ends.
func findBody(src []byte, i int) (open, end int, ok bool) {
	typeKeyword := false
	for i < len(src) {
		next := skipToken(src, i)
		switch token := src[i:next]; {
		case token[0] == '{' && !typeKeyword:
			return i, next, next-i > 1 && src[next-1] == '}'
		case token[0] == ';' || bytes.IndexByte(token, '\n') >= 0 && token[0] != '(' && token[0] != '[' && token[0] != '{':
			return 0, 0, false
		case token[0] != ' ' && token[0] != '\t' && token[0] != '\r' && token[0] != '/':
			typeKeyword = string(token) == "struct" || string(token) == "interface"
		}
		i = next
	}
	return 0, 0, false
}

// skipToken returns the end of the word, literal, comment, bracketed group or single byte at i.
func skipToken(src []byte, i int) int {
	switch c := src[i]; {
	case c == '(' || c == '[' || c == '{':
		return skipGroup(src, i)
	case isWordByte(c):
		for i < len(src) && isWordByte(src[i]) {
			i++
		}
		return i
	}
	return skipText(src, i)
}

func skipGroup(src []byte, i int) int {
	for depth := 0; i < len(src); i++ {
		switch src[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`', '/':
			i = skipText(src, i) - 1
		}
	}
	return len(src)
}

// skipText returns the end of the literal or comment at i, or else i+1.
func skipText(src []byte, i int) int {
	switch rest := src[i:]; {
	case rest[0] == '"' || rest[0] == '\'':
		for i++; i < len(src) && src[i] != rest[0]; i++ {
			if src[i] == '\\' {
				i++
			}
		}
		return min(i+1, len(src))
	case rest[0] == '`':
		return skipPast(src, i+1, "`")
	case bytes.HasPrefix(rest, []byte("//")):
		return skipPast(src, i+2, "\n")
	case bytes.HasPrefix(rest, []byte("/*")):
		return skipPast(src, i+2, "*/")
	}
	return i + 1
}

func skipPast(src []byte, i int, end string) int {
	if n := bytes.Index(src[i:], []byte(end)); n >= 0 {
		return i + n + len(end)
	}
	return len(src)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

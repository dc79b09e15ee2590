package load

import "bytes"

// declarations returns Go source without line comments, and with its function bodies and composite literals emptied. They are
// most of a dependency's text, and no type depends on them but that of a [...]T literal. Even to
// parse them would cost more than all the rest. Lines keep their numbers.
func declarations(src []byte) []byte {
	out := make([]byte, 0, len(src)/2)
	copied := 0
	afterTypeKeyword, counted := false, false
	for i := 0; i < len(src); {
		next := skipToken(src, i)
		switch token := src[i:next]; {
		case token[0] == '{' && !afterTypeKeyword && counted:
			counted = false
		case token[0] == '{' && !afterTypeKeyword && token[len(token)-1] == '}':
			out = append(out, src[copied:i+1]...)
			out = append(out, bytes.Repeat([]byte("\n"), bytes.Count(token, []byte("\n")))...)
			copied = next - 1
		case token[0] == '/' && len(token) > 2 && token[1] == '/' && token[len(token)-1] == '\n':
			out = append(out, src[copied:i]...)
			copied = next - 1
		case token[0] == '.' && bytes.HasPrefix(src[i:], []byte("...")):
			counted = counted || bytes.HasPrefix(bytes.TrimLeft(src[i+len("..."):], " \t"), []byte("]"))
		case token[0] > ' ' && token[0] != '/':
			afterTypeKeyword = string(token) == "struct" || string(token) == "interface"
		}
		i = next
	}
	return append(out, src[copied:]...)
}

// skipToken returns the end of the word, literal, comment, group in braces or single byte at i.
func skipToken(src []byte, i int) int {
	switch c := src[i]; {
	case c == '{':
		return skipBraces(src, i)
	case isWordByte(c):
		for i < len(src) && isWordByte(src[i]) {
			i++
		}
		return i
	}
	return skipText(src, i)
}

func skipBraces(src []byte, i int) int {
	for depth := 0; i < len(src); i++ {
		switch src[i] {
		case '{':
			depth++
		case '}':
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

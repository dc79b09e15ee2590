package output

import (
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff returns a file's change as a unified diff that git apply and patch take.
func Diff(name string, before, after []byte) []byte {
	return diff.Diff(gitQuoted("a/"+name), before, gitQuoted("b/"+name), after)
}

// gitQuoted puts a name that needs it in quotes, with the escapes of C.
func gitQuoted(name string) string {
	if Printable(name) == name && !strings.ContainsAny(name, " \t\"\\") {
		return name
	}
	var quoted []byte
	for _, b := range []byte(name) {
		switch {
		case b == '"' || b == '\\':
			quoted = append(quoted, '\\', b)
		case b < ' ' || b > '~':
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		default:
			quoted = append(quoted, b)
		}
	}
	return `"` + string(quoted) + `"`
}

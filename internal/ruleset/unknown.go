package ruleset

import (
	"fmt"
	"slices"
	"strings"
)

// Unknown is the error for a name that is not among the valid ones. It offers one that is like it, or else all.
func Unknown(kind, name string, valid []string) error {
	if nearest := Nearest(name, valid); len(nearest) > 0 {
		return fmt.Errorf(`unknown %s %q; the nearest is "%s"`, kind, name, strings.Join(nearest, `" or "`))
	}
	return fmt.Errorf("unknown %s %q; want one of %s", kind, name, strings.Join(valid, ", "))
}

// Nearest returns the valid names that a user may have meant: one that it is a slip of, or those that it is a part of.
func Nearest(name string, valid []string) []string {
	name = strings.ToLower(name)
	part := strings.TrimLeft(name, "-")
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(name, a) - distance(name, b) })
	if 3*distance(name, nearest) <= len(part) {
		return []string{nearest}
	}
	const telling = 4 // a shorter part is in many names by chance
	return slices.DeleteFunc(slices.Clone(valid), func(v string) bool { return len(part) < telling || !strings.Contains(v, part) })
}

// distance counts the bytes to insert, delete, replace or swap with their neighbour to get from a to b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j-1], d[i-1][j], d[i][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}

package ruleset

import (
	"fmt"
	"slices"
)

// Unknown is the error for a name that is not among the valid ones. It offers the nearest.
func Unknown(kind, name string, valid []string) error {
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(name, a) - distance(name, b) })
	return fmt.Errorf("unknown %s %q; the nearest is %q", kind, name, nearest)
}

// distance counts the bytes to insert, delete or replace to get from a to b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

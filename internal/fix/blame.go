package fix

import (
	"path/filepath"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

// newErrors returns the errors of the packages that had none before.
func newErrors(before, after *driver.Result) (fresh []load.Error) {
	known := map[string]bool{}
	for _, p := range before.Program.Packages {
		known[p.ID] = len(p.Errors) > 0
	}
	for _, p := range after.Program.Packages {
		if !known[p.ID] {
			fresh = append(fresh, p.Errors...)
		}
	}
	return fresh
}

// nearest returns the fixes that most likely caused an error: those in its file, or else those in
// its folder, or else all. A wrong guess costs a few rounds, and no fix.
func nearest(tried []candidate, errorFile string) []candidate {
	for _, scope := range []func(string) string{filepath.Clean, filepath.Dir} {
		near := slices.DeleteFunc(slices.Clone(tried), func(c candidate) bool { return scope(c.File) != scope(errorFile) })
		if len(near) > 0 {
			return near
		}
	}
	return tried
}

// bisect returns what the next round tries: half of the suspects, until none is left, and then all.
func bisect(candidates, suspects []candidate) []candidate {
	left := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool {
		return !slices.ContainsFunc(suspects, func(suspect candidate) bool { return suspect.site == c.site })
	})
	if len(left) == 0 {
		return candidates
	}
	return left[:(len(left)+1)/2]
}

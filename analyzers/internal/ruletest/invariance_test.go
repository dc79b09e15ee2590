package ruletest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Int("seed", 1, "TestInvariance: the first seed")
	seedCount = flag.Int("seeds", 1, "TestInvariance: how many seeds to try")
)

const knownHeader = `# The variants on which a verdict is known to change: FIXTURE REWRITE SEED. Each is a defect of a rule, or a
# rewrite that is not neutral there. TestInvariance shows them with -v, and rewrites this list with -update.
`

// TestInvariance requires of all rules the same verdicts on each fixture and on its variants.
func TestInvariance(t *testing.T) {
	var seeds []int
	for i := range *seedCount {
		seeds = append(seeds, *firstSeed+i)
	}
	list := filepath.Join(testdata(t), "variant-changes.txt")
	known := strings.Split(strings.TrimPrefix(string(read(t, list)), knownHeader), "\n")

	prepare := func(t *testing.T, selected []*fixture) map[*fixture][]trial {
		trials := map[*fixture][]trial{}
		for _, batch := range batches(selected) {
			tryVariants(t, batch, seeds, trials)
		}
		if *update {
			known = updated(known, trials)
			check(t, os.WriteFile(list, []byte(knownHeader+strings.Join(known, "\n")+"\n"), 0o644))
		}
		return trials
	}
	forEach(t, allFixtures(t), prepare, func(t *testing.T, f *fixture, trials map[*fixture][]trial) {
		for _, tr := range trials[f] {
			report := fmt.Sprintf("%s, seed %d, in %s:\n%s", tr.rewrite.Name, tr.seed, tr.dir, strings.Join(tr.changes, "\n"))
			switch isKnown := slices.Contains(known, tr.entry(f)); {
			case len(tr.changes) == 0:
			case isKnown:
				t.Log("known: " + report)
			case tr.broken:
				t.Error("the rewrite broke the build: " + report)
			default:
				t.Error(report)
			}
		}
	})
}

func (tr trial) entry(f *fixture) string {
	return fmt.Sprint(f.name, " ", tr.rewrite.Name, " ", tr.seed)
}

// updated changes the entries of the variants that were tried, and no others.
func updated(known []string, trials map[*fixture][]trial) []string {
	for f, all := range trials {
		for _, tr := range all {
			known = slices.DeleteFunc(known, func(entry string) bool { return entry == tr.entry(f) || entry == "" })
			if len(tr.changes) > 0 {
				known = append(known, tr.entry(f))
			}
		}
	}
	slices.Sort(known)
	return known
}

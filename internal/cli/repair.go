package cli

import (
	"fmt"
	"os"

	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/fix"
	"github.com/shutdownlint/shutdownlint/internal/output"
)

// repair makes or prints the fixes, and returns what then holds for the files on disk.
func (l *linter) repair(t *target, before *driver.Result) (*driver.Result, error) {
	plan, err := fix.Prepare(before, t.analyse)
	if err != nil {
		return nil, err
	}
	for _, f := range plan.Refused {
		l.problem(l.at(f.Place, fmt.Sprintf("the %s fix was not made: %s", f.Rule, f.NoFix)))
	}
	if l.diff {
		if left := len(plan.After.Findings); left > 0 {
			complain(fmt.Sprintf("note: findings that no fix repairs: %d; run without -diff to see them", left))
		}
		return before, l.printDiff(plan)
	}
	complete := true
	for _, change := range plan.Changes {
		if err := change.Write(); err != nil {
			l.problem(fmt.Sprintf("%s was not fixed: %v", output.Printable(l.relative(change.File)), err))
			complete = false
			continue
		}
		for _, f := range change.Fixed {
			complain(l.at(f.Place, fmt.Sprintf("fixed: %s (%s)", output.Printable(f.Fix.Message), f.Rule)))
		}
		l.fixed += len(change.Fixed)
	}
	if !complete {
		return t.analyse(nil)
	}
	return plan.After, nil
}

func (l *linter) printDiff(plan *fix.Plan) error {
	for _, change := range plan.Changes {
		if _, err := os.Stdout.Write(output.Diff(l.relative(change.File), change.Old, change.New)); err != nil {
			return err
		}
	}
	return nil
}

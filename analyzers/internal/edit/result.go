package edit

import "golang.org/x/tools/go/analysis"

// A Reason says in a few words why a finding has no fix. The empty one is no objection.
type Reason string

// UnknownShape is the reason where the code is not written in a way that the fix can edit.
const UnknownShape Reason = "the code here is not of a shape that the fix can edit"

// A Result is a fix, or the reason why there is none. It is zero for a rule that never has one.
type Result struct {
	Fix      *analysis.SuggestedFix
	Withheld Reason
}

// Withhold returns the result for a finding that gets no fix.
func Withhold(why Reason) Result { return Result{Withheld: why} }

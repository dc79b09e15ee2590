// Package harmless holds the conditions under which a fix does no harm: it changes what its finding
// is about, and nothing else that the program does.
//
// Each check returns its objection, or nothing. A fix lists its conditions first:
//
//	if why := cmp.Or(harmless.SkipsNothing(…), harmless.IsRetried(…)); why != "" {
//		return edit.Withhold(why)
//	}
//
// A check objects wherever it cannot show its condition, so it errs towards no fix.
package harmless

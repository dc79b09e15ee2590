package model

import (
	"slices"
	"strings"
)

// Retry is client-go's package of retries with a backoff.
const Retry = ClientGo + "/util/retry"

const (
	backoff = "github.com/cenkalti/backoff"
	retryGo = "github.com/avast/retry-go"
)

var waitRows = slices.Concat([]Row{
	row(Sleeps, "time", "Sleep"),
	row(Times, "time", "After", "Tick", "NewTimer", "NewTicker"),
	row(Polls, Wait, "Poll", "PollImmediate", "PollInfinite", "PollImmediateInfinite"),
	row(BacksOff, Wait, "ExponentialBackoff"),
	row(RetriesErrors, Retry, "OnError"),
	row(BacksOffBy, retryGo+"/...", "Do", "DoWithData"),
	row(PollsUntilDone, Wait, "PollUntil", "PollImmediateUntil", "PollUntilWithContext", "PollImmediateUntilWithContext",
		"PollInfiniteWithContext", "PollImmediateInfiniteWithContext", "PollUntilContextCancel"),
	row(PollsUntilDone, Wait+".DelayFunc", "Until"),
	row(PollsUntilTimeout, Wait, "PollWithContext", "PollImmediateWithContext", "PollUntilContextTimeout", "ExponentialBackoffWithContext"),
	row(PollsUntilTimeout, backoff+"/v5", "Retry"),
}, forEach(BacksOffBy, []Symbol{backoff, backoff + "/v3", backoff + "/v4"}, "Retry*"))

// IsBackoffPart reports whether a call or type of a backoff library makes or is a policy or an
// option, and has nothing to do with a context.
func IsBackoffPart(s Symbol) bool {
	return (s.Under(backoff) || s.Under(retryGo)) && !strings.Contains(s.Name(), "Context")
}

// IsBriefBackoff reports whether the variable is one of client-go's backoffs, which end within a second.
func IsBriefBackoff(variable Symbol) bool {
	return variable == Retry+".DefaultRetry" || variable == Retry+".DefaultBackoff"
}

// IsTimerChannel reports whether a field is the channel of a timer or ticker.
func IsTimerChannel(field Symbol) bool { return field == "time.Timer.C" || field == "time.Ticker.C" }

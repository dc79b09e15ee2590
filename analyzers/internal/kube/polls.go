package kube

import (
	"go/types"
	"strings"
)

// Retry is client-go's package of retries with a backoff.
const Retry = ClientGo + "/util/retry"

// Repeats reports whether a library call runs a function until it is done, and returns an error if
// it never is.
func Repeats(s Symbol) bool { return retryHelper(s, nil) == CallAgain }

// A Waiting is the way in which a library call waits.
type Waiting uint8

// The ways.
const (
	NoWaiting         Waiting = iota
	Sleeps                    // for its argument
	Times                     // not at all: it returns a channel that a sleeper may wait on
	Polls                     // and takes no context
	BacksOff                  // by its first argument, and takes no context
	RetriesErrors             // as BacksOff, but most often for a moment only
	BacksOffBy                // a policy or options that may carry a context
	PollsUntilDone            // of a context or stop channel
	PollsUntilTimeout         // or until a context is done
)

var waitings = map[Symbol]Waiting{
	"time.Sleep":                               Sleeps,
	"time.After":                               Times,
	Wait + ".Poll":                             Polls,
	Wait + ".PollImmediate":                    Polls,
	Wait + ".PollInfinite":                     Polls,
	Wait + ".PollImmediateInfinite":            Polls,
	Wait + ".ExponentialBackoff":               BacksOff,
	Retry + ".OnError":                         RetriesErrors,
	Wait + ".PollUntil":                        PollsUntilDone,
	Wait + ".PollImmediateUntil":               PollsUntilDone,
	Wait + ".PollUntilWithContext":             PollsUntilDone,
	Wait + ".PollImmediateUntilWithContext":    PollsUntilDone,
	Wait + ".PollInfiniteWithContext":          PollsUntilDone,
	Wait + ".PollImmediateInfiniteWithContext": PollsUntilDone,
	Wait + ".PollUntilContextCancel":           PollsUntilDone,
	Wait + ".DelayFunc.Until":                  PollsUntilDone,
	Wait + ".PollWithContext":                  PollsUntilTimeout,
	Wait + ".PollImmediateWithContext":         PollsUntilTimeout,
	Wait + ".PollUntilContextTimeout":          PollsUntilTimeout,
	Wait + ".ExponentialBackoffWithContext":    PollsUntilTimeout,
}

// WaitingOf tells how a library function waits.
func WaitingOf(s Symbol) Waiting {
	switch {
	case s.Under("github.com/cenkalti/backoff/v5") && s.Name() == "Retry":
		return PollsUntilTimeout
	case isBackoffRetry(s):
		return BacksOffBy
	}
	return waitings[s]
}

func isBackoffRetry(s Symbol) bool {
	return s.Under("github.com/cenkalti/backoff") && strings.HasPrefix(s.Name(), "Retry") && s.Name() != "RetryAfter" ||
		s.Under("github.com/avast/retry-go") && (s.Name() == "Do" || s.Name() == "DoWithData")
}

// IsBackoffPart reports whether a call or type of a backoff library makes or is a policy or an
// option, and has nothing to do with a context.
func IsBackoffPart(s Symbol) bool {
	return (s.Under("github.com/cenkalti/backoff") || s.Under("github.com/avast/retry-go")) && !strings.Contains(s.Name(), "Context")
}

// IsBriefBackoff reports whether the variable is one of client-go's backoffs, which end within a second.
func IsBriefBackoff(variable types.Object) bool {
	return SymbolOf(variable) == Retry+".DefaultRetry" || SymbolOf(variable) == Retry+".DefaultBackoff"
}

// RunsAside reports whether a library call runs the function that it is given without its caller waiting for it.
func RunsAside(s Symbol) bool {
	return s == "time.AfterFunc" || s == "context.AfterFunc" || s.Under("net/http")
}

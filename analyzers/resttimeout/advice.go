package resttimeout

import "github.com/shutdownlint/shutdownlint/analyzers/internal/restconfig"

const secondClient = "a second client, built on a rest.CopyConfig with a Timeout"

// advice ends the message for a client that is not seen to stream. It names a Timeout on the
// client's own config only where that can cut no watch.
func advice(client restconfig.Untimed) string {
	deadline := "give each request a deadline, or "
	if client.IgnoresDeadlines() {
		deadline = ""
	}
	switch {
	case client.IsManager(), client.Streams():
		return ""
	case !client.CanBeTimed():
		return "; " + deadline + "make plain requests through " + secondClient
	case !client.IsSoleUser():
		return "; " + deadline + "build the client on a rest.CopyConfig with a Timeout"
	}
	return "; set Timeout before building the client"
}

func lateAdvice(late restconfig.Late) string {
	if late.CanMove {
		return "set it first"
	}
	return "as it would cut any watch on this config, make plain requests through " + secondClient
}

func unitAdvice(t restconfig.Timeout) string {
	if t.ReachesStream() {
		return "remove it, as seconds would cut this config's watches, and make plain requests through " + secondClient
	}
	return "multiply it by a unit such as time.Second"
}

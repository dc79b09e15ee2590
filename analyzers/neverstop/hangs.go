package neverstop

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A wording is what is said of one kind of hang.
type wording struct {
	message string
	level   report.Level
	cause   string // of the related place
}

var wordings = map[ctxflow.HangKind]wording{
	ctxflow.Stuck: {message: "this Runnable loops or serves with nothing that its context's end would stop, " +
		"so shutdown waits out the manager's grace period and fails; end the loop, or shut the server down, when the context is done"},
	ctxflow.Unanswered: {message: "this Runnable waits on a channel that its context's end leaves silent, " +
		"so a shutdown that comes first waits out the manager's grace period and fails; select on the context too"},
	ctxflow.LeftBehind: {message: "this loop of a Runnable's goroutine has no way out, so it goes on after the manager has stopped; " +
		"select on the context's Done channel, and return", cause: started},
	ctxflow.Unstoppable: {message: "this goroutine's loop has no way out although its owner can be stopped, so it outlives that; " +
		"select on a context or stop channel that lasts as long as the owner, and return", level: report.Warning, cause: started},
	ctxflow.Spinning: {message: "this loop has no way out, so once its socket is closed each read fails at once and it goes round for ever; " +
		"return when the error is net.ErrClosed", cause: "the socket is closed here"},
	ctxflow.BlockedReceive: {message: "this loop looks at its stop only between receives, and the stop leaves this channel silent, so it can block here for ever; " +
		"select on the stop here too", level: report.Warning},
	ctxflow.OneSend: {message: "several goroutines wait on this stop channel, and one send ends at most one of them; close the channel instead, once"},
	ctxflow.ClosedTwice: {message: "this goroutine closes its own stop channel, and its owner closes that too, so a stop that comes afterwards panics; " +
		"close it through one sync.Once in both places", cause: "the owner closes it here"},
	ctxflow.BlockedSend: {message: "nothing takes this send once the reader has stopped, so the goroutine blocks here for ever; " +
		"send in a select with a channel that the stop closes", level: report.Warning, cause: "the stop waits for the goroutine here"},
	ctxflow.EmptyStop: {message: "this goroutine feeds a watch whose Stop closes and cancels nothing, so each watch that is stopped leaves one behind; " +
		"make Stop end it, and its sends"},
	ctxflow.Filtered: {message: "a reflector stops this watch without draining it, so watch.Filter's goroutine can stay blocked in a send for ever; " +
		"forward the events in a goroutine whose send also selects on the watch's stop", level: report.Warning},
}

const started = "the goroutine starts here"

func checkHangs(pass *report.Pass, g *callgraph.Graph) {
	evidence := func(_ *callgraph.Graph, hang ctxflow.Hang) report.Evidence {
		return report.Evidence{Origin: hang.At, Via: hang.Site}
	}
	for site, hang := range report.Owned(g, ctxflow.Hangs, evidence) {
		at, wording := report.Line(pass.Pass, g, site), wordings[hang.Kind]
		if hang.Kind > ctxflow.LeftBehind && !source.ModuleRequires(pass.Pass, model.ClientGo, model.Runtime) {
			pass.Silent(g.Syntax(site), "the module requires neither client-go nor controller-runtime")
			continue
		}
		finding := report.Finding{
			At: at, Origins: report.OriginAt(hang.At), Message: wording.message, Level: wording.level,
			Fix: edit.Withhold("how the work winds down is its own design"),
		}
		if wording.cause != "" {
			finding.Related = []report.Place{{At: g.SyntaxHere(hang.Cause), Message: wording.cause}}
		}
		pass.Add(finding)
	}
	pass.Explain(func() {
		for _, fn := range g.Unit.Funcs() {
			for n := range fn.Nodes() {
				switch {
				case ctxflow.Spawns(g, n):
					pass.Silent(g.Syntax(n), ctxflow.WhyHarmlessGoroutine(g, n))
				case n.Op == mir.Loop && !ctxflow.IsTrap(g, n):
					pass.Silent(g.Syntax(n), "the loop has a way out")
				case n.Does(model.Serves) && !ctxflow.ServesForever(g, mir.Target{Call: n, Name: n.Name, Args: n.Args}):
					pass.Silent(g.Syntax(n), "the server may be shut down, or its listener closed")
				}
			}
		}
	})
}

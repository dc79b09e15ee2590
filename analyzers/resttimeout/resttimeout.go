// Package resttimeout reports clients whose requests have no timeout.
package resttimeout

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/restconfig"
)

//go:embed doc.md
var doc string

// Analyzer is the resttimeout rule.
var Analyzer = report.Rule("resttimeout", doc, check, callgraph.Analyzer)

var (
	strict  bool
	timeout = duration(30 * time.Second)
)

func init() {
	Analyzer.Flags.BoolVar(&strict, "strict", false, "report every client and manager whose config has no Timeout")
	Analyzer.Flags.Var(&timeout, "timeout", "the `duration` that the fix sets")
}

// The first four follow a subject, such as "this client".
const (
	noTimeout       = "has no Timeout in its config, so a server that never answers blocks its requests"
	endlessRequest  = "has no Timeout and makes a request that no context can end, so a server that never answers blocks it for ever"
	streamingClient = "has no Timeout in its config, so a server that never answers blocks its requests; " +
		"as a Timeout would cut its streams, give each request a deadline or make requests through a second client"
	manager = "has no Timeout in its config, so a server that never answers blocks a reconcile; " +
		"as a Timeout would cut its watches, set Controller.ReconciliationTimeout or give its client an http.Client of its own"

	late       = "this Timeout is set after the client was built, so the client has none; "
	bareNumber = "this Timeout is %d nanoseconds, so every request fails at once; "
)

type checker struct {
	*report.Pass
	g      *callgraph.Graph
	copies map[string][]ast.Node // the blocks in which fixes declare each name
}

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		if g.Unit.IsTestCode() {
			continue
		}
		c, configs := checker{pass, g, map[string][]ast.Node{}}, restconfig.New(g)
		c.checkClients(configs)
		pass.Explain(func() { c.explain(configs) })
		for _, t := range configs.Timeouts() {
			c.checkTimeout(t)
		}
	}
}

func (c checker) checkClients(configs *restconfig.Analysis) {
	untimed := func(g *callgraph.Graph) []restconfig.Untimed {
		if g != c.g {
			return slices.DeleteFunc(restconfig.New(g).Untimed(), func(client restconfig.Untimed) bool { return verdict(client) == "" })
		}
		return configs.Untimed()
	}
	done := map[*mir.Node]bool{}
	for site, client := range report.Owned(c.g, untimed, evidence) {
		switch message := verdict(client); {
		case done[site] && c.g.Here(client.Build.Call):
		case message == "":
			c.Withhold(c.g.Syntax(site))
		default:
			done[site] = true
			finding := report.Finding{
				At: c.g.Syntax(site), Origins: report.OriginAt(client.Build.Call), Level: report.Warning,
				Message: c.subject(client) + " " + message + advice(client), Fix: c.setTimeout(client, site),
				Related: []report.Place{
					{At: c.g.Syntax(client.Root), Message: "the config is made here"},
					{At: c.g.Syntax(client.EndlessRequest()), Message: "nothing can end this request"},
				},
			}
			if isRemote(client) {
				finding.Level = report.AsRule
			}
			c.Add(finding)
		}
	}
}

func evidence(_ *callgraph.Graph, client restconfig.Untimed) report.Evidence {
	if site := client.Site(); site != nil && !client.IsTimedLate() {
		return report.Evidence{Origin: client.Build.Call, Cause: client.Supply, Via: site}
	}
	return report.Evidence{}
}

// subject names the client, and the function that builds it if that is another package's.
func (c checker) subject(client restconfig.Untimed) string {
	noun := "client"
	if client.IsManager() {
		noun = "manager"
	}
	if c.g.Here(client.Build.Call) {
		return "this " + noun
	}
	return fmt.Sprintf("the %s built in %s", noun, client.Build.Call.Func().Title())
}

// verdict returns the message for a client with no Timeout, or nothing if it may do without one.
func verdict(client restconfig.Untimed) string {
	switch {
	case client.IsManager():
		return ifStrict(manager)
	case client.Streams():
		return ifStrict(streamingClient)
	case isRemote(client):
		return noTimeout
	case client.Source != restconfig.Literal && client.EndlessRequest() != nil:
		return endlessRequest
	}
	return ifStrict(noTimeout)
}

// isRemote reports whether a client makes plain requests, not all with a deadline, on a config that the program puts together.
func isRemote(client restconfig.Untimed) bool {
	return (client.Source == restconfig.Literal || client.Source&restconfig.Parsed != 0) &&
		!client.IsManager() && !client.Streams() && !client.ServesManager() && !client.HasDeadlines()
}

func ifStrict(message string) string {
	if strict {
		return message
	}
	return ""
}

func (c checker) checkTimeout(t restconfig.Timeout) {
	reported := map[*mir.Node]bool{}
	for _, l := range t.Late() {
		reported[l.Site] = true
		c.Add(report.Finding{At: c.g.Syntax(l.Site), Message: late + lateAdvice(l), Fix: c.moveUp(t, l), Related: []report.Place{
			{At: c.g.Syntax(l.Builds[0]), Message: "the client is built here"},
		}})
	}
	for _, value := range t.Values {
		if reported[t.Store] || value.Argument != nil && reported[value.Argument.Users[0]] {
			continue
		}
		if at := t.Syntax(value); at != nil && c.isBare(value, at) {
			c.Add(report.Finding{At: at, Message: fmt.Sprintf(bareNumber, value.Duration) + unitAdvice(t), Fix: c.addUnit(t, value, at)})
		}
	}
}

// isBare reports whether a value is tiny because it has no unit.
func (c checker) isBare(value restconfig.Value, syntax ast.Node) bool {
	for n := range ast.Preorder(syntax) {
		if id, ok := n.(*ast.Ident); ok {
			if name := model.SymbolOf(c.TypesInfo.Uses[id]); name == "time.Nanosecond" || name == "time.Microsecond" {
				return false
			}
		}
	}
	return value.IsTiny()
}

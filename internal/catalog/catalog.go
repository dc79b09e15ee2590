// Package catalog names the rules and their levels, for the rules themselves and for the hosts.
package catalog

import (
	"maps"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// Levels holds every rule, with the level of its findings. A rule is an error if at least 80% of its findings
// on real operators are worth fixing. It may still lower a shape that is often tolerated to a warning.
var Levels = map[string]finding.Level{
	"ctxwait":           finding.Warning,
	"deadctx":           finding.Error,
	"deleteerr":         finding.Error,
	"deletefallthrough": finding.Error,
	"deletegate":        finding.Warning,
	"deletenotfound":    finding.Error,
	"deletewait":        finding.Warning,
	"detachedctx":       finding.Warning,
	"directive":         finding.Warning,
	"envtestleak":       finding.Error,
	"envtestmask":       finding.Warning,
	"envteststop":       finding.Error,
	"exitskips":         finding.Warning,
	"finalizeradd":      finding.Warning,
	"finalizererr":      finding.Error,
	"finalizerorder":    finding.Error,
	"finalizerstore":    finding.Error,
	"httptimeout":       finding.Error,
	"jobpods":           finding.Warning,
	"leaserelease":      finding.Warning,
	"lookuperr":         finding.Warning,
	"managerctx":        finding.Error,
	"managerwait":       finding.Warning,
	"neverstop":         finding.Error,
	"queueshutdown":     finding.Warning,
	"resttimeout":       finding.Error,
	"sigterm":           finding.Error,
	"stoperr":           finding.Warning,
	"tombstone":         finding.Error,
	"watchstop":         finding.Error,
	"watchtimeout":      finding.Error,
}

// Names returns the rules' names, sorted.
func Names() []string { return slices.Sorted(maps.Keys(Levels)) }

// Widened holds the rules of which only a part is on by default, each with the option for the rest. To enable such a
// rule sets that option.
var Widened = map[string]string{"deletegate": "strict"}

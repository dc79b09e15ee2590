// Package editor is the part of shutdownlint that runs inside gopls. That lives long and may serve
// several modules, so each package is analysed under its module's policy as it is on disk at that moment.
package editor

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/catalog"
	"github.com/shutdownlint/shutdownlint/internal/config"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/policy"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

const (
	manual = "https://github.com/shutdownlint/shutdownlint/"
	// A diagnostic has no level, so its URL carries that through gopls' cache.
	errorMark  = "#error"
	incomplete = "incomplete"
)

// A Host serves one gopls.
type Host struct {
	choice  ruleset.Choice
	options map[string]string

	policies sync.Map // by the configuration's path

	// A process has one set of options and models, so packages under different policies take turns.
	turn   sync.RWMutex
	stamp  string
	active *policy.Policy
	fault  error // why there is no active policy
}

// New returns a host with the choice and the options that were built in.
func New(enable, disable []string, options map[string]string) *Host {
	return &Host{choice: ruleset.Choice{Enable: enable, Disable: disable}, options: options}
}

func (h *Host) policyOf(dir string) (*policy.Policy, error) {
	path, err := config.Find(dir)
	if err != nil {
		return nil, err
	}
	if known, ok := h.policies.Load(path); ok && known.(*policy.Policy).IsCurrent() {
		return known.(*policy.Policy), nil
	}
	p, err := policy.Load(dir, policy.Overrides{Choice: h.choice, Options: h.options})
	if err == nil {
		h.policies.Store(path, p)
	}
	return p, err
}

// Enter makes the policy of a package's folder the active one, until leave is called. The stamp
// belongs in the key of whatever is cached of the package.
func (h *Host) Enter(dir string, analyses map[string]bool) (stamp string, leave func()) {
	widened := slices.DeleteFunc(slices.Sorted(maps.Keys(catalog.Widened)), func(rule string) bool { return !analyses[rule] })
	p, fault := h.policyOf(dir)
	if fault != nil {
		stamp = fault.Error()
	} else {
		stamp = p.Digest() + strings.Join(widened, ",")
	}
	for h.turn.RLock(); h.stamp != stamp; h.turn.RLock() {
		h.turn.RUnlock()
		h.turn.Lock()
		if h.stamp, h.active, h.fault = stamp, p, fault; fault == nil {
			h.fault = p.WithAllRules(widened).Activate()
		}
		h.turn.Unlock()
	}
	return stamp, h.turn.RUnlock
}

// IsOwn reports whether a package is the user's. A dependency needs no Enter.
func (*Host) IsOwn(importPath, dir string, module *analysis.Module) bool {
	return tree.IsOwn(importPath, dir, module)
}

func isOwn(pass *analysis.Pass) bool {
	return len(pass.Files) > 0 && tree.IsOwn(pass.Pkg.Path(), pass.Fset.Position(pass.Files[0].Package).Filename, pass.Module)
}

// Analyzers returns every rule, since the editor can switch one on at any time, and an analyzer for the
// faults of the configuration and the baseline. They run between Enter and leave.
func (h *Host) Analyzers() []*analysis.Analyzer {
	all := []*analysis.Analyzer{{Name: "shutdownlint", Doc: "report a faulty " + config.Name, URL: manual, Run: h.reportFault}}
	for _, rule := range analyzers.All() {
		hosted := new(*rule)
		hosted.Run = func(pass *analysis.Pass) (any, error) { return h.run(rule, pass) }
		all = append(all, hosted)
	}
	return all
}

func (h *Host) run(rule *analysis.Analyzer, pass *analysis.Pass) (any, error) {
	if !isOwn(pass) {
		return rule.Run(pass)
	}
	if h.fault != nil {
		return nil, h.fault
	}
	return h.active.Run(rule, pass, func(d analysis.Diagnostic, level finding.Level) {
		if level == finding.Error && d.URL != "" {
			d.URL += errorMark
		}
		pass.Report(d)
	})
}

func (h *Host) reportFault(pass *analysis.Pass) (any, error) {
	for _, file := range pass.Files {
		if isOwn(pass) && h.fault != nil {
			pass.Report(analysis.Diagnostic{
				Pos: file.Package, End: file.Name.End(), Category: incomplete, URL: manual + "blob/main/docs/configuration.md" + errorMark,
				Message: "shutdownlint has not checked this file: " + h.fault.Error(),
			})
		}
	}
	return nil, nil
}

// Present decides how the editor shows a diagnostic of any analyzer, given its "analyses" setting. It
// returns the URL to link to.
func (h *Host) Present(dir, analyzer, category, url string, analyses map[string]bool) (link string, isError, shown bool) {
	if !strings.HasPrefix(url, manual) {
		return url, false, true
	}
	link, isError = strings.CutSuffix(url, errorMark)
	p, err := h.policyOf(dir)
	isOn := func(rule string) bool {
		on, switched := analyses[rule]
		return on || !switched && err == nil && p.IsOn(rule)
	}
	return link, isError, category == incomplete || isOn(analyzer) && isOn(category)
}

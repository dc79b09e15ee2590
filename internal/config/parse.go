package config

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/shutdownlint/shutdownlint/internal/catalog"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

var topKeys = []string{"version", "enable", "disable", "rules", "exclude", "baseline", "models"}

// Parse reads the text of the configuration at an absolute path. Its error names every fault, with its line.
func Parse(path string, text []byte) (*File, error) {
	r, f := &reader{path: path}, &File{Path: path, Levels: map[string]finding.Level{}}
	root := r.document(text)
	if r.checkVersion(root); len(r.faults) > 0 { // the keys of a newer version are no faults of their own
		return nil, errors.Join(r.faults...)
	}
	for key, value := range r.entries(root, "key", topKeys) {
		switch key.Value {
		case "enable":
			f.Choice.Enable = r.names(value, "rule", append(catalog.Names(), ruleset.All))
		case "disable":
			f.Choice.Disable = r.names(value, "rule", append(catalog.Names(), ruleset.All))
		case "rules":
			for rule, settings := range r.entries(value, "rule", catalog.Names()) {
				r.rule(f, rule.Value, settings)
			}
		case "exclude":
			for _, item := range items(value) {
				f.Exclude = append(f.Exclude, r.exclusion(item))
			}
		case "baseline":
			if r.isScalar(value) && !isNull(value) && value.Value != "" {
				f.Baseline = tree.Resolve(filepath.Dir(path), slashed(value.Value))
			}
		case "models":
			for _, item := range items(value) {
				f.Models = append(f.Models, r.models(item)...)
			}
		}
	}
	if len(r.faults) > 0 {
		return nil, errors.Join(r.faults...)
	}
	return f, nil
}

func (r *reader) checkVersion(root *yaml.Node) {
	if root.Kind != yaml.MappingNode {
		return
	}
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value != "version" {
			continue
		}
		switch version, err := strconv.Atoi(strings.TrimSuffix(pair[1].Value, ".0")); {
		case err != nil || version < 1:
			r.failf(pair[1], "the version is %q; want %d", pair[1].Value, Version)
		case version > Version:
			r.failf(pair[1], "this file has version %d, and this shutdownlint reads up to version %d; install a newer one", version, Version)
		}
	}
}

func (r *reader) rule(f *File, rule string, settings *yaml.Node) {
	if settings.Kind == yaml.ScalarNode && !isNull(settings) {
		r.failf(settings, "%s takes a map, such as {level: warning}; to switch the rule, list it in enable or disable", rule)
		return
	}
	for key, value := range r.entries(settings, "option", append([]string{"level"}, ruleset.OptionsOf(rule)...)) {
		if key.Value == "level" {
			if r.isOneOf(value, "level", finding.Levels) {
				f.Levels[rule] = finding.Level(value.Value)
			}
			continue
		}
		var values []string
		for _, item := range items(value) {
			if r.isScalar(item) {
				values = append(values, item.Value)
			}
		}
		f.Options = append(f.Options, Option{rule + "." + key.Value, strings.Join(values, ","), key.Line})
	}
}

func (r *reader) exclusion(n *yaml.Node) (e Exclusion) {
	if n.Kind == yaml.ScalarNode {
		return Exclusion{Paths: r.patterns(n)}
	}
	faults := len(r.faults)
	for key, value := range r.entries(n, "key", []string{"paths", "rules"}) {
		if key.Value == "paths" {
			e.Paths = r.patterns(value)
		} else if e.Rules = r.names(value, "rule", catalog.Names()); len(items(value)) == 0 {
			r.failf(key, "the list of rules is empty; leave it out to exclude every rule")
		}
	}
	if len(e.Paths) == 0 && len(r.faults) == faults {
		r.failf(n, "this exclusion has no paths; to switch a rule off everywhere, list it in disable")
	}
	return e
}

// patterns also takes a folder as .gitignore, the go command and Windows spell it.
func (r *reader) patterns(n *yaml.Node) (patterns []string) {
	for _, item := range items(n) {
		pattern := path.Clean(strings.TrimPrefix(slashed(item.Value), "/"))
		if folder, ok := strings.CutSuffix(pattern, "..."); ok {
			pattern = folder + "**"
		}
		if r.isScalar(item) && (pattern == "." || pattern[0] == '!' || !doublestar.ValidatePattern(pattern)) {
			r.failf(item, "%q is not a pattern such as hack/** or **/*_test.go", item.Value)
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func (r *reader) models(n *yaml.Node) (models []Model) {
	var name string
	var effects []string
	faults := len(r.faults)
	for key, value := range r.entries(n, "key", []string{"func", "effect"}) {
		if key.Value == "effect" {
			effects = r.names(value, "effect", catalog.EffectNames())
		} else if r.isScalar(value) {
			var err error
			if name, err = catalog.FuncName(value.Value); err != nil {
				r.fail(value, err)
			}
		}
	}
	if (name == "" || len(effects) == 0) && len(r.faults) == faults {
		r.failf(n, "a model needs both func and effect")
	}
	for _, effect := range effects {
		models = append(models, Model{name, effect})
	}
	return models
}

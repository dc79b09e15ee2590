// Package ruledoc makes a rule's page from its analyzer, for the explain command and the manual alike.
package ruledoc

import (
	"flag"
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/catalog"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

// Summary returns the rule's one line.
func Summary(rule *analysis.Analyzer) string {
	summary, _, _ := strings.Cut(rule.Doc, "\n")
	return strings.TrimSpace(summary)
}

// Page returns the rule's page in Markdown.
func Page(rule *analysis.Analyzer) string {
	summary := Summary(rule)
	_, body, _ := strings.Cut(rule.Doc, "\n")
	state := "On by default."
	if !ruleset.IsDefault(rule) {
		state = fmt.Sprintf("Off by default; switch it on with `-enable %s`.", rule.Name)
	}
	state += fmt.Sprintf(" Level: %s.", catalog.Levels[rule.Name])
	return fmt.Sprintf("# %s\n\n%s%s. %s\n\n%s\n%s",
		rule.Name, strings.ToUpper(summary[:1]), strings.TrimSuffix(summary[1:], "."), state, strings.TrimSpace(body), options(rule))
}

func options(rule *analysis.Analyzer) string {
	var list strings.Builder
	rule.Flags.VisitAll(func(f *flag.Flag) {
		_, usage := flag.UnquoteUsage(f)
		fmt.Fprintf(&list, "- `-%s.%s`: %s", rule.Name, f.Name, usage)
		if f.DefValue != "" {
			fmt.Fprintf(&list, " (default `%s`)", f.DefValue)
		}
		list.WriteString("\n")
	})
	if list.Len() == 0 {
		return ""
	}
	return "\n## Options\n\n" + list.String()
}

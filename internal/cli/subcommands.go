package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"text/tabwriter"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/ruledoc"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

func listRules(args []string) error {
	if len(args) > 0 {
		return errors.New("rules takes no arguments; for one rule, run shutdownlint explain RULE")
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, rule := range analyzers.All() {
		state := "off"
		if ruleset.IsDefault(rule) {
			state = "on"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, state, ruledoc.Summary(rule))
	}
	return table.Flush()
}

func explain(args []string) error {
	if len(args) != 1 {
		return errors.New("explain takes one rule's name; shutdownlint rules lists them")
	}
	rule, err := ruleset.Rule(args[0])
	if err != nil {
		return err
	}
	_, err = fmt.Print(ruledoc.Page(rule))
	return err
}

func printVersion(args []string) error {
	if len(args) > 0 {
		return errors.New("version takes no arguments")
	}
	_, err := fmt.Printf("shutdownlint %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// release is set by `make dist`, to git's description of the commit.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

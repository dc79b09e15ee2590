// Package vettool runs the rules for `go vet -vettool` and `go fix -fixtool`.
package vettool

import (
	"flag"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/joined"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
	"github.com/shutdownlint/shutdownlint/internal/toolchain"
)

// gcPercent spares most packages a collection: a process checks one, and keeps nearly all that it allocates.
const gcPercent = 400

// Wanted reports whether the arguments are those that the go command gives a vet tool.
func Wanted(args []string) bool {
	return len(args) > 0 && (args[0] == "-flags" || args[0] == "-V=full" || isUnit(args[len(args)-1]))
}

func isUnit(arg string) bool {
	info, err := os.Stat(arg)
	return strings.HasSuffix(arg, ".cfg") && err == nil && !info.IsDir()
}

// Main answers the go command and exits.
func Main() {
	log.SetFlags(0)
	log.SetPrefix("shutdownlint: ")
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	var choice ruleset.Choice
	choice.AddFlags(flag.CommandLine)
	offered := analyzers.All()

	switch last := len(os.Args) - 1; {
	case os.Args[1] == "-V=full":
		// The go command asks this once, and shows our error. It hides that of -flags.
		if err := toolchain.Check(os.Getenv("GOVERSION")); err != nil {
			log.Fatal(err)
		}
	case isUnit(os.Args[last]):
		fixer := joined.Analyzer(offered)
		offered = append(offered, fixer)
		// unitchecker parses the flags and acts on them in one call. A last flag gets us in between.
		flag.BoolFunc("prepare", "", func(string) error {
			if err := prepare(os.Args[last+1], choice, fixer); err != nil {
				log.Fatal(err)
			}
			return nil
		})
		os.Args = slices.Insert(os.Args, last, "-prepare")
	}
	unitchecker.Main(offered...)
}

func prepare(file string, choice ruleset.Choice, fixer *analysis.Analyzer) error {
	u, err := readUnit(file)
	if err != nil {
		return err
	}
	on, err := chosen(choice)
	if err != nil && !u.VetxOnly { // not worth repeating for each of some hundred dependencies
		return err
	}
	if isSet("fix") {
		*fixer = *joined.Analyzer(on)
		on = []*analysis.Analyzer{fixer}
	}
	for _, a := range append(analyzers.All(), fixer) {
		if err := flag.Set(a.Name, strconv.FormatBool(slices.Contains(on, a))); err != nil {
			return err
		}
	}
	if u.cacheWouldHideFindings() {
		u.VetxOnly = false
		return u.write(file)
	}
	return nil
}

// chosen adds the -RULE flags to the choice. As in stock vet, naming a default rule runs only the rules
// named; naming one that is off by default adds it to the others.
func chosen(choice ruleset.Choice) ([]*analysis.Analyzer, error) {
	flag.Visit(func(f *flag.Flag) {
		switch rule, err := ruleset.Rule(f.Name); {
		case err != nil:
		case f.Value.String() == "false":
			choice.Disable = append(choice.Disable, rule.Name)
		case ruleset.IsDefault(rule):
			choice.Enable, choice.Disable = append(choice.Enable, rule.Name), append(choice.Disable, "all")
		default:
			choice.Enable = append(choice.Enable, rule.Name)
		}
	})
	return choice.Apply()
}

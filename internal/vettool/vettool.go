// Package vettool runs the rules for `go vet -vettool` and `go fix -fixtool`.
package vettool

import (
	"flag"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
	"github.com/shutdownlint/shutdownlint/internal/toolchain"
)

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
	var choice ruleset.Choice
	choice.AddFlags(flag.CommandLine)

	switch last := len(os.Args) - 1; {
	case os.Args[1] == "-V=full":
		// The go command asks this once, and shows our error. It hides that of -flags.
		if err := toolchain.Check(os.Getenv("GOVERSION")); err != nil {
			log.Fatal(err)
		}
	case isUnit(os.Args[last]):
		// unitchecker parses the flags and acts on them in one call. A last flag gets us in between.
		flag.BoolFunc("prepare", "", func(string) error {
			if err := prepare(os.Args[last+1], choice); err != nil {
				log.Fatal(err)
			}
			return nil
		})
		os.Args = slices.Insert(os.Args, last, "-prepare")
	}
	unitchecker.Main(analyzers.All()...)
}

func prepare(file string, choice ruleset.Choice) error {
	u, err := readUnit(file)
	if err != nil {
		return err
	}
	// A bad name is not worth repeating for each of some hundred dependencies.
	if err := switchRules(choice); err != nil && !u.VetxOnly {
		return err
	}
	if u.cacheWouldHideFindings() {
		u.VetxOnly = false
		return u.write(file)
	}
	return nil
}

// switchRules sets every -RULE flag. As in stock vet, naming a default rule runs only the rules
// named; naming one that is off by default adds it to the others.
func switchRules(choice ruleset.Choice) error {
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
	on, err := choice.Apply()
	if err != nil {
		return err
	}
	for _, rule := range analyzers.All() {
		if err := flag.Set(rule.Name, strconv.FormatBool(slices.Contains(on, rule))); err != nil {
			return err
		}
	}
	return nil
}

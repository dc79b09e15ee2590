// Package vettool runs the rules for `go vet -vettool` and `go fix -fixtool`.
package vettool

import (
	"encoding/gob"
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
	"github.com/shutdownlint/shutdownlint/internal/policy"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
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
	var offered []*analysis.Analyzer
	for _, rule := range analyzers.All() {
		offered = append(offered, new(*rule)) // prepare changes what it runs
	}

	switch last := len(os.Args) - 1; {
	case os.Args[1] == "-V=full":
		// The go command asks this once, and shows our error. It hides that of -flags.
		if err := printIdentity(); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	case isUnit(os.Args[last]):
		offered = append(offered, joined.Analyzer(offered))
		registerFacts(offered, map[*analysis.Analyzer]bool{})
		// unitchecker parses the flags and acts on them in one call. A last flag gets us in between.
		flag.BoolFunc("prepare", "", func(string) error {
			if err := prepare(os.Args[last+1], choice, offered); err != nil {
				log.Fatal(err)
			}
			return nil
		})
		os.Args = slices.Insert(os.Args, last, "-prepare")
	}
	unitchecker.Main(offered...)
}

// prepare switches on those of the offered analyzers that the unit's policy asks for, and has them obey it.
func prepare(file string, choice ruleset.Choice, offered []*analysis.Analyzer) error {
	u, err := readUnit(file)
	if err != nil {
		return err
	}
	overrides := policy.Overrides{Choice: withSwitches(choice), Options: ruleset.GivenOptions(flag.CommandLine)}
	on := analyzers.Default() // for a dependency, in which no rule looks at anything
	if u.isOwn() {
		p, err := policy.Load(u.Dir, overrides)
		if err == nil {
			on, err = p.Filtered(p.Rules()), p.Activate()
		}
		if err != nil {
			return err
		}
	}
	if isSet("fix") {
		on = []*analysis.Analyzer{joined.Analyzer(on)}
	}
	for _, a := range offered {
		i := slices.Index(ruleset.Names(on), a.Name)
		if i >= 0 {
			a.Run, a.Requires = on[i].Run, on[i].Requires
		}
		if err := flag.Set(a.Name, strconv.FormatBool(i >= 0)); err != nil {
			return err
		}
	}
	if u.cacheWouldHideFindings() {
		u.VetxOnly = false
		return u.write(file)
	}
	return nil
}

// withSwitches adds the -RULE flags to the choice. As in stock vet, naming a default rule runs only the rules
// named; naming one that is off by default adds it to the others.
func withSwitches(choice ruleset.Choice) ruleset.Choice {
	flag.Visit(func(f *flag.Flag) {
		switch rule, err := ruleset.Rule(f.Name); {
		case err != nil:
		case f.Value.String() == "false":
			choice.Disable = append(choice.Disable, rule.Name)
		case ruleset.IsDefault(rule):
			choice.Enable, choice.Disable = append(choice.Enable, rule.Name), append(choice.Disable, ruleset.All)
		default:
			choice.Enable = append(choice.Enable, rule.Name)
		}
	})
	return choice
}

// registerFacts lets a unit read the facts of an import whose module has other rules on.
func registerFacts(all []*analysis.Analyzer, done map[*analysis.Analyzer]bool) {
	for _, a := range all {
		if !done[a] {
			done[a] = true
			for _, fact := range a.FactTypes {
				gob.Register(fact)
			}
			registerFacts(a.Requires, done)
		}
	}
}

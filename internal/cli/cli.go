// Package cli is the shutdownlint command.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/config"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/gopls"
	"github.com/shutdownlint/shutdownlint/internal/load"
	"github.com/shutdownlint/shutdownlint/internal/output"
	"github.com/shutdownlint/shutdownlint/internal/policy"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

const usage = `shutdownlint finds and fixes defects in how Kubernetes controllers shut down.

Usage:
  shutdownlint [flags] [packages]   check packages and their tests; ./... if none
  shutdownlint rules                list the rules
  shutdownlint explain RULE         show a rule's page
  shutdownlint why FILE:LINE        show the evidence for a finding, or why there is none
  shutdownlint gopls -o FILE        build a gopls with the rules in it
  shutdownlint version
  go vet -vettool=$(which shutdownlint) ./...

Exit status: 0 nothing to report, 1 findings, 2 something was not analysed or not fixed.
.shutdownlint.yaml, beside go.mod or above it, sets rules, options, levels, excluded paths and the baseline.

Flags:
`

// subcommands get the arguments after their name.
var subcommands = map[string]func(args []string) error{
	"explain": explain,
	"gopls":   func(args []string) error { return gopls.Command(args, os.Stderr) },
	"rules":   listRules,
	"version": printVersion,
}

type options struct {
	dir, format, tags, failOn, writeBaseline string
	fix, diff, tests, allModules, version    bool
	overrides                                policy.Overrides
	patterns                                 []string
}

// Main runs the command and returns its exit code.
func Main(args []string) int { return run(args, (*policy.Policy).Rules) }

// A chooser returns the rules to run.
type chooser func(*policy.Policy) []*analysis.Analyzer

func run(args []string, choose chooser) int {
	code, err := dispatch(args, choose)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return exitClean
	case err != nil:
		complain(err.Error())
		return exitTrouble
	}
	return code
}

func dispatch(args []string, choose chooser) (int, error) {
	var opts options
	flags := opts.flags()
	if len(args) > 0 && args[0] == "help" {
		args = []string{"-h"}
	}
	if err := parse(flags, args); err != nil {
		return exitTrouble, err
	}
	if subcommand, ok := subcommands[flags.Arg(0)]; ok {
		if err := opts.enterDir(); err != nil {
			return exitTrouble, err
		}
		return exitClean, subcommand(flags.Args()[1:])
	}
	command := (*linter).lint
	if flags.Arg(0) == "why" {
		command = (*linter).why
		if err := parse(flags, flags.Args()[1:]); err != nil {
			return exitTrouble, err
		}
	}
	// No package's name starts with a dash, so flags may follow packages.
	for flags.NArg() > 0 {
		opts.patterns = append(opts.patterns, flags.Arg(0))
		if err := parse(flags, flags.Args()[1:]); err != nil {
			return exitTrouble, err
		}
	}
	if opts.version {
		return exitClean, printVersion(nil)
	}
	opts.overrides.Options = ruleset.GivenOptions(flags)
	if err := errors.Join(opts.validate(), opts.enterDir()); err != nil {
		return exitTrouble, err
	}
	l, err := newLinter(opts, choose)
	if err != nil {
		return exitTrouble, err
	}
	code, err := command(l)
	if err != nil {
		return exitTrouble, errors.New(l.describe(load.Error{Message: err.Error()}))
	}
	return code, nil
}

func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("shutdownlint", flag.ContinueOnError)
	flags.StringVar(&o.dir, "C", "", "change to `dir` first")
	flags.BoolVar(&o.fix, "fix", false, "apply the fixes, then report what is left")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a unified diff, and change nothing")
	flags.StringVar(&o.format, "format", "text", "the output's `format`: "+strings.Join(output.Names(), ", "))
	flags.StringVar(&o.tags, "tags", "", "a comma-separated `list` of build tags")
	flags.BoolVar(&o.tests, "test", true, "check test files too")
	flags.BoolVar(&o.allModules, "all-modules", false, "check the modules in the folders below too")
	flags.StringVar(&o.failOn, "fail-on", string(finding.Warning), "the lowest `level` that gives exit status 1: warning or error")
	flags.StringVar(&o.overrides.Config, "config", "", "read this `file` in place of "+config.Name)
	flags.Func("baseline", "report only what this `file` does not list; -baseline= reports all", func(file string) error {
		o.overrides.Baseline = &file
		return nil
	})
	flags.Func("write-baseline", "list today's findings in this `file`, and exit with 0", func(file string) error {
		if o.writeBaseline = file; file == "" || strings.HasPrefix(file, "-") || strings.HasSuffix(file, "...") {
			return errors.New("want a file's name, such as .shutdownlint-baseline.json")
		}
		return nil
	})
	flags.BoolVar(&o.version, "version", false, "print the version")
	o.overrides.Choice.AddFlags(flags)
	ruleset.AddOptions(flags)
	return flags
}

func parse(flags *flag.FlagSet, args []string) error {
	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(usage)
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
	} else if err != nil {
		if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
			return unknownFlag(flags, name)
		}
	}
	return err
}

func unknownFlag(flags *flag.FlagSet, name string) error {
	switch _, err := ruleset.Rule(name); {
	case err == nil:
		return fmt.Errorf("unknown flag \"-%s\"; use -enable %[1]s or -disable %[1]s", name)
	case output.Formats[name] != nil:
		return fmt.Errorf("unknown flag \"-%s\"; use -format %[1]s", name)
	case subcommands[name] != nil:
		return fmt.Errorf("unknown flag \"-%s\"; run shutdownlint %[1]s", name)
	}
	var valid []string
	for _, name := range ruleset.FlagNames(flags) {
		valid = append(valid, "-"+name)
	}
	if len(ruleset.Nearest("-"+name, valid)) == 0 {
		return fmt.Errorf("unknown flag \"-%s\"; shutdownlint -h lists the flags", name)
	}
	return ruleset.Unknown("flag", "-"+name, valid)
}

func (o *options) validate() error {
	switch {
	case output.Formats[o.format] == nil:
		return ruleset.Unknown("format", o.format, output.Names())
	case o.diff && o.format != "text":
		return fmt.Errorf("-diff prints a diff, so it cannot print %s too; drop one of -diff and -format", o.format)
	case !slices.Contains(finding.Levels, o.failOn):
		return ruleset.Unknown("level", o.failOn, finding.Levels)
	case o.writeBaseline != "" && (o.fix || o.diff):
		return errors.New("-write-baseline lists the findings as they are; run -fix or -diff first, by itself")
	}
	return nil
}

func (o *options) enterDir() error {
	if o.dir == "" {
		return nil
	}
	return os.Chdir(o.dir)
}

// complain writes to standard error. The message may have lines of its own, as the go command's do.
func complain(message string) {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = output.Printable(line)
	}
	fmt.Fprintln(os.Stderr, "shutdownlint: "+strings.Join(lines, "\n\t"))
}

// Package cli is the shutdownlint command.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/gopls"
	"github.com/shutdownlint/shutdownlint/internal/output"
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
	dir, format, tags string
	fix, diff, tests  bool
	choice            ruleset.Choice
	patterns          []string
}

// Main runs the command and returns its exit code.
func Main(args []string) int { return run(args, ruleset.Choice.Apply) }

// A chooser returns the rules that the flags ask for.
type chooser func(ruleset.Choice) ([]*analysis.Analyzer, error)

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
	command := lint
	if flags.Arg(0) == "why" {
		command = why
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
	if err := errors.Join(opts.validate(), opts.enterDir()); err != nil {
		return exitTrouble, err
	}
	rules, err := choose(opts.choice)
	if err != nil {
		return exitTrouble, err
	}
	return command(opts, rules)
}

func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("shutdownlint", flag.ContinueOnError)
	flags.StringVar(&o.dir, "C", "", "change to `dir` first")
	flags.BoolVar(&o.fix, "fix", false, "apply the fixes, then report what is left")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a unified diff, and change nothing")
	flags.StringVar(&o.format, "format", "text", "the output's `format`: "+strings.Join(output.Names(), ", "))
	flags.StringVar(&o.tags, "tags", "", "a comma-separated `list` of build tags")
	flags.BoolVar(&o.tests, "test", true, "check test files too")
	o.choice.AddFlags(flags)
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
	return ruleset.Unknown("flag", "-"+name, valid)
}

func (o *options) validate() error {
	switch {
	case output.Formats[o.format] == nil:
		return ruleset.Unknown("format", o.format, output.Names())
	case o.diff && o.format != "text":
		return fmt.Errorf("-diff prints a diff, so it cannot print %s too; drop one of -diff and -format", o.format)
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

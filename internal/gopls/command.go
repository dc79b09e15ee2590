package gopls

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

const usage = `usage: shutdownlint gopls -o FILE [flags]

Builds a gopls with shutdownlint's rules in it, which reads .shutdownlint.yaml. Options, -enable and -disable
are built in and outweigh that file. The editor's "analyses" setting outweighs both.

`

// Command carries out `shutdownlint gopls`. Help and progress go to stderr.
func Command(args []string, stderr io.Writer) error {
	r := request{progress: stderr}
	flags := flag.NewFlagSet("gopls", flag.ContinueOnError)
	flags.StringVar(&r.output, "o", "", "write gopls to this `file`")
	flags.StringVar(&r.version, "version", "", "build this `version` of gopls, not the one that suits your Go")
	r.choice.AddFlags(flags)
	ruleset.AddOptions(flags)

	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stderr, usage)
		flags.SetOutput(stderr)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return err
	case r.output == "" || flags.NArg() > 0:
		return errors.New("usage: shutdownlint gopls -o FILE [flags]")
	}
	r.options = ruleset.GivenOptions(flags)
	if err := r.choice.Validate(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return build(ctx, r)
}

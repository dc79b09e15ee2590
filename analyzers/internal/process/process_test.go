package process_test

import (
	"fmt"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
)

func TestEndsWith(t *testing.T) {
	enginetest.Expect(t, `package main
import ("log"; "os")
func serve() error { return nil }
func run() error {
	return serve() // => true
}
func main() {
	if len(os.Args) > 1 {
		_ = serve() // => false
		select {}
	}
	log.Print(run())
}`, func(g *callgraph.Graph, call *mir.Node) string { return fmt.Sprint(process.EndsWith(g, call)) })
}

func TestIsSignalContext(t *testing.T) {
	enginetest.Expect(t, `package main
import ("context"; "os"; "os/signal"; "syscall"; "time")
func use(context.Context) {}
func main() {
	notified, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	use(notified) // => true
	bounded, _ := context.WithTimeout(notified, time.Hour)
	use(bounded) // => false
	byHand, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	go func() { <-signals; cancel() }()
	use(byHand) // => true
}`, func(g *callgraph.Graph, call *mir.Node) string {
		return fmt.Sprint(process.IsSignalContext(g, call.Args[0]))
	})
}

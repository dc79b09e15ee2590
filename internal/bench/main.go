//go:build unix

// Command bench measures shutdownlint beside go vet, golangci-lint and go list, and on generated
// code of growing size. `make bench` and `make bench-scaling` run it.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A bench is one run of this program.
type bench struct {
	bin    string // holds the tools
	module string // the user's
	work   string // holds a copy of the module, and the caches
	tools  []string
	count  int
}

var phases = map[string]func(*bench) error{
	"cold":     (*bench).cold,
	"warm":     (*bench).warm,
	"overhead": (*bench).overhead,
	"scaling":  (*bench).scaling,
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.bin, "bin", "bin", "the `folder` of the built tools")
	flag.StringVar(&b.module, "dir", "", "the `folder` of the module to measure; it is copied, not changed")
	flag.StringVar(&b.work, "work", "", "keep the copy and the caches in this `folder`, so that a later run can skip the cold phase")
	flag.IntVar(&b.count, "count", 3, "report the median of this many runs, in every phase but cold")
	tools := flag.String("tools", strings.Join(toolNames, ","), "a `list` of the tools to measure")
	chosen := flag.String("phases", "cold,warm,overhead", "a `list` of cold, warm, overhead and scaling")
	flag.Parse()
	b.tools = strings.Split(*tools, ",")
	if err := b.run(strings.Split(*chosen, ",")); err != nil {
		log.Fatal("bench: ", err)
	}
}

func (b *bench) run(chosen []string) (err error) {
	if err := b.validate(chosen); err != nil {
		return err
	}
	if b.work == "" {
		if b.work, err = os.MkdirTemp("", "shutdownlint-bench"); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, os.RemoveAll(b.work)) }()
	}
	for _, dir := range []*string{&b.bin, &b.work} {
		if *dir, err = filepath.Abs(*dir); err != nil {
			return err
		}
	}
	if err := b.prepare(); err != nil {
		return err
	}
	for _, phase := range chosen {
		if err := phases[phase](b); err != nil {
			return fmt.Errorf("%s: %w", phase, err)
		}
	}
	return nil
}

func (b *bench) validate(chosen []string) error {
	for _, phase := range chosen {
		if phases[phase] == nil {
			return fmt.Errorf("unknown phase %q; see -h", phase)
		}
	}
	for _, tool := range b.tools {
		if !slices.Contains(toolNames, tool) {
			return fmt.Errorf("unknown tool %q; see -h", tool)
		}
	}
	if _, err := os.Stat(filepath.Join(b.module, "go.mod")); err != nil || b.module == "" {
		return errors.New("name a folder with a go.mod: make bench DIR=path/to/operator")
	}
	if b.count < 1 {
		return errors.New("-count must be at least 1")
	}
	return nil
}

func (b *bench) source() string { return filepath.Join(b.work, "source") }

func (b *bench) prepare() error {
	if _, err := os.Stat(b.source()); err != nil {
		if err := os.CopyFS(b.source(), os.DirFS(b.module)); err != nil {
			return err
		}
	}
	if err := os.WriteFile(b.golangciConfig(), []byte(onlyOurPlugin), 0o666); err != nil {
		return err
	}
	_, err := measure(b.source(), nil, "go", "mod", "download")
	return err
}

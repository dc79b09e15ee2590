//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	ours     = "shutdownlint"
	floor    = "list"
	vet      = "vet"
	golangci = "golangci-lint"
)

var toolNames = []string{ours, floor, vet, golangci}

const onlyOurPlugin = `version: "2"
run:
  allow-parallel-runners: true
linters:
  default: none
  enable: [shutdownlint]
  settings:
    custom:
      shutdownlint:
        type: module
`

func (b *bench) golangciConfig() string { return filepath.Join(b.work, "golangci.yml") }

// caches returns a folder that holds all of one tool's caches.
func (b *bench) caches(tool string) string { return filepath.Join(b.work, "caches", tool) }

func (b *bench) toolCache(tool string) string { return filepath.Join(b.caches(tool), "tool") }

func (b *bench) binary(tool string) string {
	if tool == golangci {
		return filepath.Join(b.bin, golangci)
	}
	return filepath.Join(b.bin, ours)
}

func (b *bench) measure(tool, binary string, env ...string) (sample, error) {
	command := map[string][]string{
		ours:     {binary},
		floor:    {"go", "list", "-deps", "-test", "-json"},
		vet:      {"go", "vet", "-json", "-vettool=" + binary},
		golangci: {binary, "run", "--config", b.golangciConfig()},
	}[tool]
	return measure(b.source(), append(env,
		"GOCACHE="+filepath.Join(b.caches(tool), "go"),
		"GOLANGCI_LINT_CACHE="+b.toolCache(tool), "SHUTDOWNLINT_CACHE="+b.toolCache(tool),
	), append(command, "./...")...)
}

func (b *bench) cold() error {
	// Or the first tool alone would pay for reading the sources from disk.
	if _, err := b.measure(ours, b.binary(ours), "SHUTDOWNLINT_CACHE=off"); err != nil {
		return err
	}
	samples, err := medians(1, len(b.tools), func(i int) (sample, error) {
		if err := os.RemoveAll(b.caches(b.tools[i])); err != nil {
			return sample{}, err
		}
		return b.measure(b.tools[i], b.binary(b.tools[i]))
	})
	if err == nil {
		printTable("Cold: build and tool caches empty, modules downloaded", b.tools, samples)
	}
	return err
}

func (b *bench) warm() error {
	file, err := b.fileToEdit()
	if err != nil {
		return err
	}
	for _, tool := range b.tools {
		if _, err := b.measure(tool, b.binary(tool)); err != nil {
			return err
		}
	}
	samples, err := medians(b.count, len(b.tools), func(i int) (sample, error) {
		if i == 0 {
			if err := appendTo(file, fmt.Sprintf("\nfunc edit%d() {}\n", time.Now().UnixNano())); err != nil {
				return sample{}, err
			}
			time.Sleep(2 * time.Second) // the go command does not index a file that is younger
		}
		return b.measure(b.tools[i], b.binary(b.tools[i]))
	})
	if err == nil {
		printTable("Warm, after adding a function to "+strings.TrimPrefix(file, b.source()+"/"), b.tools, samples)
	}
	return err
}

// fileToEdit picks the largest file that has a Reconcile method, or else the largest.
func (b *bench) fileToEdit() (string, error) {
	list, err := measure(b.source(), nil, "go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, "./...")
	if err != nil {
		return "", err
	}
	best, bestScore := "", 0
	for line := range strings.Lines(string(list.output)) {
		file := strings.TrimSpace(line)
		src, _ := os.ReadFile(file)
		score := len(src)
		if bytes.Contains(src, []byte(") Reconcile(")) {
			score += 1 << 30
		}
		if score > bestScore {
			best, bestScore = file, score
		}
	}
	if best == "" {
		return "", errors.New("the module has no Go file to edit")
	}
	return best, nil
}

func appendTo(name, text string) error {
	file, err := os.OpenFile(name, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return cmp.Or(err, file.Close())
}

// overhead compares the rules with an analyzer that only declares a fact, inside each host. The
// build cache is warm and the host's own is not, so that compiling does not drown the difference.
func (b *bench) overhead() error {
	for _, host := range []string{vet, golangci} {
		if !slices.Contains(b.tools, host) {
			continue
		}
		binaries := []string{filepath.Join(b.bin, "factonly-"+host), b.binary(host)}
		if _, err := b.measure(host, binaries[1]); err != nil {
			return err
		}
		samples, err := medians(b.count, len(binaries), func(i int) (sample, error) {
			unseen, err := b.disguise(binaries[i])
			if err != nil {
				return sample{}, err
			}
			return b.measure(host, unseen, "GOGC=100") // our vet tool would choose a setting of its own
		})
		if err != nil {
			return err
		}
		printTable("Inside "+host+": build cache warm, no analysis cached", []string{"only a fact", "default rules"}, samples)
	}
	return nil
}

// disguise copies a program with a new checksum, on which both hosts key their caches.
func (b *bench) disguise(binary string) (string, error) {
	program, err := os.ReadFile(binary)
	if err != nil {
		return "", err
	}
	copied := filepath.Join(b.work, "disguised")
	return copied, os.WriteFile(copied, fmt.Append(program, time.Now().UnixNano()), 0o777)
}

package ruletest

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/load"
	"github.com/shutdownlint/shutdownlint/internal/variant"
)

// A trial is what all rules make of one variant of a fixture.
type trial struct {
	rewrite variant.Rewrite
	seed    int
	dir     string   // where the variant is left, to be looked at
	broken  bool     // it does not compile, which is the rewrite's fault
	changes []string // in the verdicts
}

// A verdict is a finding, with the line of the fixture that it comes from.
type verdict struct {
	finding.Finding
	origin string // FILE:LINE, or "" in code that the rewrite added
}

// tryVariants rewrites a batch of fixtures in every way, and analyses each result in a module of its own.
func tryVariants(t *testing.T, batch []*fixture, seeds []int, trials map[*fixture][]trial) {
	defer setFlags(t, batch[0])()
	config := configure(batch)
	config.Rules = analyzers.All()
	original, err := driver.Run(config)
	check(t, err)
	typed, support := inspect(t, config.Config, batch)
	for _, rewrite := range variant.Rewrites {
		for _, seed := range seeds {
			config.Dir = filepath.Join(testdata(t), "../.cache/variants", fmt.Sprint(filepath.Base(batch[0].module), "-", rewrite.Name, "-", seed))
			write(t, config.Dir, support)
			variants := map[*fixture]map[string]variant.Text{}
			for _, f := range batch {
				variants[f] = rewrite.Apply(typed[f], f.random(seed))
				files := map[string][]byte{}
				for name, text := range variants[f] {
					files[name] = text.Bytes()
				}
				check(t, os.RemoveAll(f.in(config.Dir).dir))
				write(t, f.in(config.Dir).dir, files)
			}
			result, err := driver.Run(config)
			check(t, err)
			for _, f := range batch {
				tr := trial{rewrite: rewrite, seed: seed, dir: f.in(config.Dir).dir}
				tr.broken = slices.ContainsFunc(result.Program.Packages, func(p *load.Package) bool {
					return len(p.Errors) > 0 && f.in(config.Dir).holds(p.Dir+"/")
				})
				before, after := verdicts(f, original, nil), verdicts(f.in(config.Dir), result, variants[f])
				tr.changes = slices.Concat(failures(result, f, batch), differences(before, after, rewrite.Moves))
				trials[f] = append(trials[f], tr)
			}
		}
	}
}

// in returns the fixture as it lies in a copy of its module.
func (f *fixture) in(module string) *fixture {
	return &fixture{f.name, f.rule, module, filepath.Join(module, f.folder()), f.flags}
}

// random depends on the fixture's name, so that its variants do not change with the other fixtures.
func (f *fixture) random(seed int) *rand.Rand {
	hash := fnv.New64()
	hash.Write([]byte(f.folder()))
	return rand.New(rand.NewPCG(hash.Sum64(), uint64(seed)))
}

// inspect returns the fixtures with their types, and the other files of their module that they need.
func inspect(t *testing.T, config load.Config, batch []*fixture) (typed map[*fixture]*variant.Fixture, support map[string][]byte) {
	prog, err := load.List(config)
	check(t, err)
	typed, support = map[*fixture]*variant.Fixture{}, map[string][]byte{}
	var lock sync.Mutex
	check(t, prog.Inspect(func(p *load.Package, syntax load.Syntax) {
		lock.Lock()
		defer lock.Unlock()
		f := batch[slices.IndexFunc(batch, func(f *fixture) bool { return f.holds(p.Dir + "/") })]
		if typed[f] == nil {
			typed[f] = &variant.Fixture{Path: p.Module.Path + "/" + f.folder(), Kept: f.flags}
		}
		for i, file := range p.Files {
			typed[f].Files = append(typed[f].Files, &variant.File{
				Name: filepath.ToSlash(file.Name[len(f.dir)+1:]), Src: syntax.Text[file.Name].Bytes, Tree: syntax.Files[i], Pkg: p.Types, Info: syntax.Info,
			})
		}
	}))
	for _, f := range typed {
		slices.SortFunc(f.Files, func(a, b *variant.File) int { return strings.Compare(a.Name, b.Name) })
	}
	for _, p := range prog.Packages {
		for _, file := range p.Files {
			if p.Own && !p.Root && p.ForTest == "" {
				support[file.Name[len(config.Dir):]] = file.Content
			}
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		support[name] = read(t, filepath.Join(config.Dir, name))
	}
	return typed, support
}

func write(t *testing.T, dir string, files map[string][]byte) {
	t.Helper()
	for name, content := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
}

// verdicts traces the fixture's findings back through the texts of a variant, if it is one.
func verdicts(f *fixture, result *driver.Result, texts map[string]variant.Text) (all []verdict) {
	for _, found := range findingsIn(f, result) {
		found.File = filepath.ToSlash(found.File[len(f.dir)+1:])
		v := verdict{found, fmt.Sprint(found.File, ":", found.Line)}
		if text, ok := texts[found.File]; ok {
			ahead := bytes.Join(bytes.SplitAfter(text.Bytes(), []byte("\n"))[:found.Line-1], nil)
			if file, offset := text.Origin(len(ahead) + found.Column - 1); file == nil {
				v.origin = ""
			} else {
				line, _ := finding.Position(file.Src, offset)
				v.origin = fmt.Sprint(file.Name, ":", line)
			}
		}
		all = append(all, v)
	}
	return all
}

// differences describes the findings that went and came. Those in added code are not judged, unless
// code was moved: then a finding may stand on any line, and only their number by rule must hold.
func differences(before, after []verdict, moved bool) (changes []string) {
	cancel := func(same func(a, b verdict) bool) {
		before = slices.DeleteFunc(before, func(a verdict) bool {
			i := slices.IndexFunc(after, func(b verdict) bool { return a.Rule == b.Rule && same(a, b) })
			if i >= 0 {
				after = slices.Delete(after, i, i+1)
			}
			return i >= 0
		})
	}
	cancel(func(a, b verdict) bool { return a.origin == b.origin })
	cancel(func(verdict, verdict) bool { return moved })
	for _, v := range before {
		changes = append(changes, fmt.Sprintf("lost: %s %s", v.Rule, v.origin))
	}
	for _, v := range after {
		if v.origin != "" || moved {
			changes = append(changes, fmt.Sprintf("new: %s %s (%s:%d in the variant)", v.Rule, v.origin, v.File, v.Line))
		}
	}
	return changes
}

//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const growth = 10

// A dimension is one way in which code grows. Its generator returns the files of a program of size
// n by their names, and how many defects they hold.
type dimension struct {
	name     string
	size     int
	generate func(importPath string, n int) (files map[string]string, defects int)
}

var dimensions = []dimension{
	{"packages", 100, manyPackages},
	{"chained packages", 60, chainedPackages},
	{"functions", 500, manyFunctions},
	{"depth", 500, deepCalls},
	{"branches", 300, manyBranches},
	{"implementers", 300, manyImplementers},
	{"tests", 40, manyTests},
}

// scaling needs a module that requires controller-runtime. The dependencies' types are cached, and
// what a program of size 1 costs is shown too, as it is no part of the growth.
func (b *bench) scaling() error {
	module, err := measure(b.source(), nil, "go", "list", "-m")
	if err != nil {
		return err
	}
	fmt.Printf("\n| | Size | CPU s | Peak MB | Size | CPU s | Peak MB | CPU ratio | Memory ratio | CPU ratio less start-up |\n|---%s|\n", strings.Repeat("|--:", 9))
	for _, d := range dimensions {
		sizes := []int{1, d.size, d.size * growth}
		run := func(i int) (sample, error) {
			return b.measureGenerated(strings.TrimSpace(string(module.output)), d, sizes[i])
		}
		if _, err := run(0); err != nil {
			return err
		}
		samples, err := medians(b.count, len(sizes), run)
		if err != nil {
			return err
		}
		base, small, large := samples[0], samples[1], samples[2]
		fmt.Printf("| %s | %d | %.2f | %.0f | %d | %.2f | %.0f | %.1f | %.1f | %.1f |\n", d.name,
			sizes[1], small.cpu, small.peak, sizes[2], large.cpu, large.peak,
			large.cpu/small.cpu, large.peak/small.peak, (large.cpu-base.cpu)/(small.cpu-base.cpu))
	}
	return nil
}

func (b *bench) measureGenerated(module string, d dimension, n int) (sample, error) {
	// A new folder each time keeps earlier findings out of the cache's reach.
	dir, err := os.MkdirTemp(b.source(), "generated")
	if err != nil {
		return sample{}, err
	}
	defer os.RemoveAll(dir)
	files, defects := d.generate(module+"/"+filepath.Base(dir), n)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(files[name]), 0o666)); err != nil {
			return sample{}, err
		}
	}
	s, err := measure(dir, []string{"SHUTDOWNLINT_CACHE=" + b.toolCache(ours)}, b.binary(ours))
	if found := bytes.Count(s.output, []byte("\n")); err == nil && found != defects {
		err = fmt.Errorf("%d %s hold %d defects, but %d were found", n, d.name, defects, found)
	}
	return s, err
}

const header = `package p

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)
`

// pair has a delete whose error is lost, and a manager that cannot be stopped.
const pair = `
func Remove%[1]d(ctx context.Context, c client.Client, child client.Object) error {
	if err := c.Delete(ctx, child); err != nil {
		ctrl.Log.Error(err, "deleting the child")
	}
	return nil
}

func Run%[1]d(mgr ctrl.Manager) error { return mgr.Start(context.Background()) }
`

// ends and chainStart have the same two defects, at either end of a chain of calls.
const ends = `
func Remove0(ctx context.Context, c client.Client, child client.Object) error {
	return client.IgnoreNotFound(c.Delete(ctx, child))
}

func Start0(ctx context.Context, mgr ctrl.Manager) error { return mgr.Start(ctx) }
`

const link = `
func Remove%[1]d(ctx context.Context, c client.Client, child client.Object) error {
	return %[3]sRemove%[2]d(ctx, c, child)
}

func Start%[1]d(ctx context.Context, mgr ctrl.Manager) error { return %[3]sStart%[2]d(ctx, mgr) }
`

const chainStart = `
func Clean(ctx context.Context, c client.Client, child client.Object) error {
	_ = %[2]sRemove%[1]d(ctx, c, child)
	return nil
}

func Run(mgr ctrl.Manager) error { return %[2]sStart%[1]d(context.Background(), mgr) }
`

// packagesOver has two defects in each package, which only facts about the one below it reveal.
func packagesOver(importPath string, n int, below func(int) int) (map[string]string, int) {
	files := map[string]string{"p0/p.go": header + ends}
	for i := 1; i <= n; i++ {
		files[fmt.Sprintf("p%d/p.go", i)] = fmt.Sprintf("%s\nimport below \"%s/p%d\"\n", header, importPath, below(i)) +
			fmt.Sprintf(link, i, below(i), "below.") + fmt.Sprintf(chainStart, below(i), "below.")
	}
	return files, 2 * n
}

// manyPackages is a tree of imports, in which each package has four importers.
func manyPackages(importPath string, n int) (map[string]string, int) {
	return packagesOver(importPath, n, func(i int) int { return (i - 1) / 4 })
}

func chainedPackages(importPath string, n int) (map[string]string, int) {
	return packagesOver(importPath, n, func(i int) int { return i - 1 })
}

func manyFunctions(_ string, n int) (map[string]string, int) {
	return map[string]string{"p.go": header + repeat(n, func(i int) string { return fmt.Sprintf(pair, i) })}, 2 * n
}

func deepCalls(_ string, n int) (map[string]string, int) {
	chain := repeat(n, func(i int) string { return fmt.Sprintf(link, n-i, n-i-1, "") })
	return map[string]string{"p.go": header + fmt.Sprintf(chainStart, n, "") + chain + ends}, 2
}

const branch = `	if child.GetGeneration() == %[1]d {
		ctx = context.WithValue(ctx, child, %[1]d)
		if err := c.Delete(ctx, child); err != nil {
			ctrl.Log.Error(err, "deleting the child")
		}
	}
`

func manyBranches(_ string, n int) (map[string]string, int) {
	return map[string]string{"p.go": header +
		"\nfunc Run(mgr ctrl.Manager, c client.Client, child client.Object) error {\n\tctx := context.Background()\n" +
		repeat(n, func(i int) string { return fmt.Sprintf(branch, i) }) +
		"\tgo mgr.Start(ctx)\n\treturn nil\n}\n",
	}, n + 1
}

const implementer = `
type Step%[1]d struct{ client.Client }

func (s *Step%[1]d) Run(ctx context.Context, child client.Object) error {
	return client.IgnoreNotFound(s.Delete(ctx, child))
}

func Clean%[1]d(ctx context.Context, c client.Client, child client.Object) error {
	return run(ctx, &Step%[1]d{c}, child)
}
`

// manyImplementers has one call that can reach every implementation of an interface.
func manyImplementers(_ string, n int) (map[string]string, int) {
	return map[string]string{"p.go": header + `
type Step interface {
	Run(context.Context, client.Object) error
}

func run(ctx context.Context, step Step, child client.Object) error { return step.Run(ctx, child) }
` + fmt.Sprintf(pair, 0) + repeat(n, func(i int) string { return fmt.Sprintf(implementer, i) })}, 2
}

const suite = `package p

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func start(ctx context.Context, t *testing.T) *envtest.Environment {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = mgr.Start(ctx) }()
	return env
}

func check(ctx context.Context, t *testing.T, depth int) {
	t.Helper()
	if ctx.Err() != nil && depth > 0 {
		check(ctx, t, depth-1)
	}
}
`

// longTest has 100 lines of subtests, and stops envtest before it cancels the manager.
func longTest(i int) string {
	return fmt.Sprintf(`
func Test%d(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	env := start(ctx, t)
%s	if err := env.Stop(); err != nil {
		t.Error(err)
	}
}
`, i, repeat(30, func(step int) string {
		return fmt.Sprintf("\tt.Run(\"%[1]d\", func(t *testing.T) {\n\t\tcheck(ctx, t, %[1]d)\n\t})\n", step)
	}))
}

func manyTests(_ string, n int) (map[string]string, int) {
	return map[string]string{"p_test.go": suite + repeat(n, longTest)}, n
}

func repeat(n int, part func(int) string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(part(i))
	}
	return all.String()
}

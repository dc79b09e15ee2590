package hosts

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

// clone returns a clone of the repository's last commit.
func clone(t *testing.T) shell.Shell {
	t.Helper()
	checkout := shell.Temp(t, nil)
	checkout.Run(t, "git", "clone", "--quiet", "file://"+shell.Repository(t, ""), ".")
	return checkout
}

// publish serves a folder as a version of a module, and returns the environment that finds it. Other
// modules come from the user's module cache, which stays clear of this one.
func publish(t *testing.T, m module.Version, source shell.Shell) []string {
	t.Helper()
	var archive bytes.Buffer
	shell.Check(t, zip.CreateFromDir(&archive, m, source.Dir))
	base := m.Path + "/@v/"
	proxy := shell.Temp(t, map[string]string{
		base + "list":              m.Version + "\n",
		base + m.Version + ".info": `{"Version":"` + m.Version + `"}`,
		base + m.Version + ".mod":  source.Read(t, "go.mod"),
		base + m.Version + ".zip":  archive.String(),
	})
	user := strings.Split(proxy.Run(t, "go", "env", "GOMODCACHE", "GOPROXY"), "\n")
	return []string{
		"GOPROXY=file://" + proxy.Dir + ",file://" + user[0] + "/cache/download," + user[1],
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw", "GOSUMDB=off",
	}
}

func TestInstallFromModuleZip(t *testing.T) {
	skipIfShort(t)
	checkout, bin := clone(t), shell.Temp(t, nil)
	m := module.Version{Path: checkout.Run(t, "go", "list", "-m"), Version: "v0.1.0"}
	bin.Env = append(publish(t, m, checkout), "GOBIN="+bin.Dir)
	bin.Run(t, "go", "install", m.Path+"/cmd/shutdownlint@"+m.Version)
	shell.Check(t, os.RemoveAll(checkout.Dir))

	if version := bin.Run(t, "./shutdownlint", "version"); !strings.Contains(version, m.Version) {
		t.Errorf("version is %q, want %s", version, m.Version)
	}
	checkInstalled(t, bin.Dir)
}

func TestInstallFromClone(t *testing.T) {
	skipIfShort(t)
	checkout, bin := clone(t), t.TempDir()
	checkout.Env = []string{"GOBIN=" + bin}
	checkout.Run(t, "make", "install")
	shell.Check(t, os.RemoveAll(checkout.Dir))
	checkInstalled(t, bin)
}

// checkInstalled uses a binary whose source is gone as the command, in go vet and for gopls.
func checkInstalled(t *testing.T, bin string) {
	t.Helper()
	binary, built, project := filepath.Join(bin, "shutdownlint"), filepath.Join(bin, "gopls"), probe(t)
	project.Run(t, binary, "gopls", "-o", built)
	reports := []string{
		project.Exits(t, 1, binary).Stdout,
		project.Exits(t, 1, "go", "vet", "-vettool="+binary, "./...").Stderr,
		project.Run(t, built, "check", "probe.go"),
	}
	if i := slices.IndexFunc(reports, func(r string) bool { return !strings.Contains(r, "silences no deleteerr finding") }); i >= 0 {
		t.Errorf("report %d lacks the finding:\n%s", i, reports[i])
	}
}

var otherSystems = [][]string{{"GOOS=darwin", "GOARCH=arm64"}, {"GOOS=windows", "GOARCH=amd64"}}

// The command type-checks without compiling, and exits 2 on an error.
func TestTypeChecksForOtherSystems(t *testing.T) {
	for _, target := range otherSystems {
		shell.Shell{Dir: shell.Repository(t, ""), Env: target}.Run(t, command(t), "-disable=all", "-enable=directive", "-test=false", "./cmd/...")
	}
}

func TestCrossCompiles(t *testing.T) {
	skipIfShort(t)
	for _, target := range otherSystems {
		shell.Shell{Dir: shell.Repository(t, ""), Env: target}.Run(t, "go", "build", "-o", os.DevNull, "./cmd/shutdownlint")
	}
}

func TestGoplsWithOtherInsides(t *testing.T) {
	const goMod = "module golang.org/x/tools/gopls\n\ngo 1.26\n"
	const methods = "package cache\n\ntype (\n\tanalysisNode int\n\tSnapshot int\n)\n\nfunc (*analysisNode) runCached() {}\nfunc (*Snapshot) Analyze() {}\n"
	for name, analysis := range map[string]string{"no such method": "package cache\n", "other methods": methods} {
		t.Run(name, func(t *testing.T) {
			other := shell.Temp(t, map[string]string{
				"go.mod": goMod, "main.go": "package main\n\nfunc main() {}\n", "internal/cache/analysis.go": analysis,
			})
			other.Env = publish(t, module.Version{Path: "golang.org/x/tools/gopls", Version: "v0.999.0"}, other)
			out := other.Exits(t, 2, command(t), "gopls", "-o", "gopls", "-version", "v0.999.0")
			if !strings.Contains(out.Stderr, "the insides of gopls v0.999.0 are not those that shutdownlint knows; -version v0.2") {
				t.Errorf("unhelpful error:\n%s", out.Stderr)
			}
		})
	}
}

package vettool

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/shutdownlint/shutdownlint/internal/policy"
	"github.com/shutdownlint/shutdownlint/internal/toolchain"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

// printIdentity answers -V=full. The go command keys its cache by the answer, so that covers every
// configuration and baseline that the run may read.
func printIdentity() error {
	if err := toolchain.Check(os.Getenv("GOVERSION")); err != nil {
		return err
	}
	var digests []string
	for _, dir := range ownModules() {
		p, err := policy.Load(dir, policy.Overrides{})
		if err == nil {
			digests, err = append(digests, p.Digest()), p.Activate()
		}
		if err != nil {
			return err
		}
	}
	stamp, err := toolchain.Stamp(slices.Compact(digests)...) // projects with no configuration share their dependencies' entries
	if err == nil {
		_, err = fmt.Printf("shutdownlint version devel buildID=%s\n", stamp)
	}
	return err
}

// ownModules returns the working directory, the folders of the main modules, and those that replace a
// module. The go command has read the same files before it asks, so their faults are told already.
func ownModules() []string {
	cwd, _ := os.Getwd()
	dirs := []string{cwd}
	files, _ := exec.Command("go", "list", "-m", "-f", "{{.GoMod}}").Output()
	work, _ := exec.Command("go", "env", "GOWORK").Output()
	for name := range strings.Lines(string(files) + string(work)) {
		name = strings.TrimRight(name, "\r\n")
		text, err := os.ReadFile(name)
		if err != nil {
			continue
		}
		dirs = append(dirs, filepath.Dir(name))
		for _, replace := range replacements(name, text) {
			if replace.New.Version == "" {
				dirs = append(dirs, tree.Resolve(filepath.Dir(name), replace.New.Path))
			}
		}
	}
	return dirs
}

func replacements(name string, text []byte) []*modfile.Replace {
	if mod, err := modfile.Parse(name, text, nil); err == nil {
		return mod.Replace
	}
	if work, err := modfile.ParseWork(name, text, nil); err == nil {
		return work.Replace
	}
	return nil
}

package gopls

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/shutdownlint/shutdownlint"
)

var (
	//go:embed graft/settings.go.txt
	settingsFile []byte
	//go:embed graft/cache.go.txt
	cacheFile []byte
	// bridgeFile is a format that takes our module's path.
	//go:embed graft/bridge.go.txt
	bridgeFile string
	// mainFile is a format that takes our module's path, the rules to enable and to disable, and the options.
	//go:embed graft/main.go.txt
	mainFile string
)

const ourFolder = "shutdownlint"

// graft fills work with the source of gopls and of the rules, and joins the two.
func graft(work, goplsSource string, r request) error {
	ourMod, err := shutdownlint.Source.ReadFile("go.mod")
	if err != nil {
		return err
	}
	ourModule := modfile.ModulePath(ourMod)
	write := func(dir string, content []byte) error {
		dir = filepath.Join(work, dir)
		return errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "shutdownlint.go"), content, 0o600))
	}
	return errors.Join(
		os.CopyFS(work, os.DirFS(goplsSource)),
		os.CopyFS(filepath.Join(work, ourFolder), shutdownlint.Source),
		renameMethod(work, "analysisNode", "runCached"),
		renameMethod(work, "Snapshot", "Analyze"),
		write("internal/cache", cacheFile),
		write("internal/settings", settingsFile),
		write(ourFolder+"/bridge", fmt.Appendf(nil, bridgeFile, ourModule)),
		write(".", fmt.Appendf(nil, mainFile, ourModule, r.choice.Enable, r.choice.Disable, r.options)),
		require(filepath.Join(work, "go.mod"), ourModule),
	)
}

// renameMethod makes room for a method of cacheFile.
func renameMethod(work, receiver, method string) error {
	const name = "internal/cache/analysis.go"
	src, err := os.ReadFile(filepath.Join(work, name))
	before, after, found := bytes.Cut(src, []byte("*"+receiver+") "+method+"("))
	if err != nil || !found {
		return fmt.Errorf("%w: %s has no method %s.%s", errMisfit, name, receiver, method)
	}
	return os.WriteFile(filepath.Join(work, name), fmt.Appendf(nil, "%s*%s) stock%s(%s", before, receiver, method, after), 0o600)
}

// require adds our module to gopls'. It holds x/tools at the version that gopls pins, because gopls
// uses its internal packages and our own requirement would raise it.
func require(file, ourModule string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(file, data, nil)
	if err != nil {
		return err
	}
	for _, required := range mod.Require {
		if tools := required.Mod; tools.Path == "golang.org/x/tools" {
			err = mod.AddReplace(tools.Path, "", tools.Path, tools.Version)
		}
	}
	if err := errors.Join(err, mod.AddRequire(ourModule, "v0.0.0"), mod.AddReplace(ourModule, "", "./"+ourFolder, "")); err != nil {
		return err
	}
	return os.WriteFile(file, modfile.Format(mod.Syntax), 0o600)
}

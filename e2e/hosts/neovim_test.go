package hosts

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

func TestNeovimFindsAndFixesAnUnsavedEdit(t *testing.T) {
	const suite = "demo/internal/controller/suite_test.go"
	project := shell.Temp(t, shell.Fixtures(t, "./demo/..."))
	project.Run(t, command(t), "-fix", "./...")
	saved := project.Read(t, suite)

	_, setUp, _ := strings.Cut(shell.Shell{Dir: shell.Repository(t, "docs")}.Read(t, "gopls.md"), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	home := shell.Temp(t, map[string]string{"init.lua": strings.ReplaceAll(setUp, "~/go/bin/gopls-shutdownlint", gopls(t))})
	project.Env = []string{"XDG_STATE_HOME=" + home.Dir, "XDG_DATA_HOME=" + home.Dir}
	script, err := filepath.Abs("neovim.lua")
	shell.Check(t, err)
	project.Run(t, "nvim", "--headless", "-u", filepath.Join(home.Dir, "init.lua"), "-l", script, suite)

	if project.Read(t, suite) != saved {
		t.Error("the edit was saved")
	}
}

//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters when root, as in a container, fixes a user's checkout. Others may not give a
// file away, and that is no reason to withhold a fix.
func keepOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}

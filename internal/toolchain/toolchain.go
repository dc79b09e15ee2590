// Package toolchain tells whether this binary can read the code of the Go in use.
package toolchain

import (
	"fmt"
	"go/version"
	"runtime"
	"strings"
)

// Check fails if goVersion, as `go env GOVERSION` prints it, is a newer language than the one that
// built this binary, whose go/types would reject the standard library package by package.
func Check(goVersion string) error {
	built, used := Language(runtime.Version()), Language(goVersion)
	if built == "" || version.Compare(built, used) >= 0 {
		return nil
	}
	return fmt.Errorf("this binary was built with %s and cannot analyse code for %s; build it again with %[2]s", built, used)
}

// Language returns the language of a toolchain, such as go1.26 for "go1.26.8 X:nodwarf5", or "".
func Language(goVersion string) string {
	release, _, _ := strings.Cut(goVersion, " ")
	return version.Lang(release)
}

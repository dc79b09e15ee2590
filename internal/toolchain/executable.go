package toolchain

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
)

// Stamp digests the running program together with some texts, so that a host's cache can tell when either has changed.
func Stamp(texts ...string) (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	fmt.Fprintf(digest, "%q", texts)
	return fmt.Sprintf("%x", digest.Sum(nil)), err
}

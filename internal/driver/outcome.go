package driver

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"flag"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

// An outcome is all that the analysis of one package leaves behind.
type outcome struct {
	Findings []finding.Finding
	Facts    []byte
	Skipped  []load.Error // where an analysis gave up
}

var executableDigest = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return string(digest.Sum(nil)), err
})

// setupKey covers all but the source that decides an outcome: this binary, the rules and their options.
func setupKey(rules []*analysis.Analyzer) (cache.Key, error) {
	executable, err := executableDigest()
	if err != nil {
		return cache.Key{}, fmt.Errorf("reading this program, to tell its cache from that of other versions: %w", err)
	}
	parts := []string{executable}
	for _, a := range withRequirements(rules) {
		parts = append(parts, a.Name)
		a.Flags.VisitAll(func(f *flag.Flag) { parts = append(parts, f.Name, f.Value.String()) })
	}
	return cache.KeyOf(parts...), nil
}

func (r *run) key(u *unit) cache.Key {
	return cache.KeyOf(string(r.setup[:]), string(u.Key[:]), string(u.Beside[:]))
}

// recall reports whether the unit's outcome is cached, and sets it if so.
func (r *run) recall(u *unit) bool {
	if !u.searched {
		u.searched = true
		var cached outcome
		if data, ok := r.Cache.Get(r.key(u)); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&cached) == nil {
			u.outcome = &cached
		}
	}
	return u.outcome != nil
}

func (r *run) remember(u *unit) {
	var data bytes.Buffer
	if gob.NewEncoder(&data).Encode(u.outcome) == nil {
		r.Cache.Put(r.key(u), data.Bytes())
	}
}

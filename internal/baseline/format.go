package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// Version is the newest version of the format. It also covers how fingerprints are made.
const Version = 1

var (
	fingerprint    = regexp.MustCompile(`^[0-9a-f]{16}:[1-9]\d*$`)
	conflictMarker = regexp.MustCompile(`(?m)^<<<<<<< `)
)

// Read returns the baseline at an absolute path, and its text.
func Read(path string) (*Baseline, []byte, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("the baseline %s does not exist; make it with shutdownlint -write-baseline", path)
	} else if err != nil {
		return nil, nil, fmt.Errorf("reading the baseline: %w", err)
	}
	b, err := Parse(path, text)
	return b, text, err
}

// Parse reads the text of the baseline at an absolute path.
func Parse(path string, text []byte) (*Baseline, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	place := func(offset int) string {
		line, _ := finding.Position(text, offset)
		return fmt.Sprintf("%s:%d", path, line)
	}
	damaged := func(place string, why any) error {
		return fmt.Errorf("%s: this is no baseline, or a damaged one: %v; restore it, or delete it and run -write-baseline", place, why)
	}
	if at := conflictMarker.FindIndex(text); at != nil {
		return nil, fmt.Errorf("%s: the baseline has a merge conflict; keep either side, and run -write-baseline", place(at[0]))
	}
	var file struct {
		Version  int
		Findings *[]Entry
	}
	err := json.Unmarshal(text, &file)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case malformed:
		return nil, damaged(place(int(syntax.Offset)), err)
	case file.Version > Version:
		return nil, fmt.Errorf("%s: this baseline has version %d, and this shutdownlint reads up to version %d; install a newer one",
			path, file.Version, Version)
	case isMistyped:
		return nil, damaged(place(int(mistyped.Offset)), "an unexpected "+mistyped.Value)
	case err != nil || file.Version < 1 || file.Findings == nil:
		return nil, damaged(path, `it lacks "version" or "findings"`)
	}
	for i, e := range *file.Findings {
		if e.File == "" || e.Rule == "" || !fingerprint.MatchString(e.Fingerprint) {
			return nil, damaged(path, fmt.Sprintf("entry %d lacks a file, a rule or a valid fingerprint", i+1))
		}
	}
	return &Baseline{Path: path, Entries: *file.Findings}, nil
}

// Text returns the file's content. It has an entry a line, sorted, and no count, date, line number or
// message, so that git merges changes to different findings.
func (b *Baseline) Text() []byte {
	entries := slices.SortedFunc(slices.Values(b.Entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.Context, b.Context))
	})
	text := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [", Version)
	for i, e := range slices.Compact(entries) {
		if i > 0 {
			text = append(text, ',')
		}
		line, _ := json.Marshal(e) // strings always can be
		text = fmt.Appendf(text, "\n    %s", line)
	}
	return append(text, "\n  ]\n}\n"...)
}

package ruletest

import (
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// A want is a finding that a comment expects on its line:
//
//	// want "message" `a second finding's message` nofix:"why the second has no fix"
//
// Each string is a regular expression.
type want struct {
	file           string
	line           int
	message, noFix *regexp.Regexp
}

var wantComment = regexp.MustCompile(`(?s)(?:^/\*|//)\s*want (.*?)(?:\*/)?$`)

func wantsIn(t *testing.T, file string, src []byte) (wants []want) {
	t.Helper()
	fset := token.NewFileSet()
	tree, err := parser.ParseFile(fset, file, src, parser.ParseComments|parser.SkipObjectResolution)
	check(t, err)
	for _, group := range tree.Comments {
		for _, comment := range group.List {
			if match := wantComment.FindStringSubmatch(comment.Text); match != nil {
				at := fset.Position(comment.Pos())
				parsed, err := parseWants(match[1], at)
				if err != nil {
					t.Fatalf("%s: in the want comment: %v", at, err)
				}
				wants = append(wants, parsed...)
			}
		}
	}
	return wants
}

func parseWants(text string, at token.Position) (wants []want, err error) {
	for text = strings.TrimSpace(text); text != "" && !strings.HasPrefix(text, "//"); {
		rest, isReason := strings.CutPrefix(text, "nofix:")
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return nil, fmt.Errorf("no quoted string at %s", rest)
		}
		unquoted, _ := strconv.Unquote(quoted)
		switch pattern, err := regexp.Compile(unquoted); {
		case err != nil:
			return nil, err
		case !isReason:
			wants = append(wants, want{file: at.Filename, line: at.Line, message: pattern})
		case len(wants) == 0:
			return nil, errors.New("nofix: must follow a message")
		default:
			wants[len(wants)-1].noFix = pattern
		}
		text = strings.TrimSpace(rest[len(quoted):])
	}
	return wants, nil
}

// mismatches pairs findings with wants, and describes what is left over.
func mismatches(wants []want, findings []finding.Finding) (faults []string) {
	wants = slices.Clone(wants)
	for _, f := range findings {
		i := slices.IndexFunc(wants, func(w want) bool { return w.file == f.File && w.line == f.Line && w.message.MatchString(f.Message) })
		if i < 0 {
			faults = append(faults, fmt.Sprintf("%s:%d: unexpected finding: %s", f.File, f.Line, f.Message))
			continue
		}
		if reason := wants[i].noFix; reason != nil && f.Fix != nil {
			faults = append(faults, fmt.Sprintf("%s:%d: has a fix, want none because %#q", f.File, f.Line, reason))
		} else if reason != nil && (f.NoFix == "" || !reason.MatchString(f.NoFix)) {
			faults = append(faults, fmt.Sprintf("%s:%d: has no fix because %q, want %#q", f.File, f.Line, f.NoFix, reason))
		}
		wants = slices.Delete(wants, i, i+1)
	}
	for _, w := range wants {
		faults = append(faults, fmt.Sprintf("%s:%d: no finding matches %#q", w.file, w.line, w.message))
	}
	return faults
}

func TestWantComments(t *testing.T) {
	wants := wantsIn(t, "a.go", []byte("package a // a remark // want \"first\" `second` nofix:\"held\"\n"))
	on := func(line int, message, noFix string, fix *finding.Fix) finding.Finding {
		return finding.Finding{Place: finding.Place{File: "a.go", Line: line, Message: message}, NoFix: noFix, Fix: fix}
	}
	first := on(1, "the first", "", nil)
	for name, test := range map[string]struct {
		findings []finding.Finding
		faults   int
	}{
		"as wanted":      {[]finding.Finding{on(1, "second", "a lock is held", nil), first}, 0},
		"one is missing": {[]finding.Finding{first}, 1},
		"one too many":   {[]finding.Finding{first, first, on(1, "second", "held", nil)}, 1},
		"another line":   {[]finding.Finding{first, on(2, "second", "held", nil)}, 2},
		"another reason": {[]finding.Finding{first, on(1, "second", "a loop", nil)}, 1},
		"a fix":          {[]finding.Finding{first, on(1, "second", "", &finding.Fix{})}, 1},
	} {
		if faults := mismatches(wants, test.findings); len(faults) != test.faults {
			t.Errorf("%s: got %q, want %d faults", name, faults, test.faults)
		}
	}
}

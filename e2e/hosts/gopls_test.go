package hosts

import (
	"go/format"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
)

type diagnostic struct {
	Range           span `json:"range"`
	Severity        int  `json:"severity"`
	Code            any  `json:"code"`
	CodeDescription struct {
		Href string `json:"href"`
	} `json:"codeDescription"`
	Source  string `json:"source"`
	Message string `json:"message"`
	Related []struct {
		Location struct {
			URI   string `json:"uri"`
			Range span   `json:"range"`
		} `json:"location"`
		Message string `json:"message"`
	} `json:"relatedInformation,omitempty"`
	Data any `json:"data,omitempty"`
}

type textEdit struct {
	Range   span
	NewText string
}

// An editor has a module open in gopls.
type editor struct {
	*server
	module shell.Shell
}

// newEditor asks for diagnostics file by file. Neovim's test covers those that gopls pushes.
func newEditor(t *testing.T, module shell.Shell, analyses map[string]bool) *editor {
	t.Helper()
	settings := object{"analyses": analyses, "pullDiagnostics": true, "diagnosticsTrigger": "Save",
		"staticcheck": false, "importsSource": "off"} // or gopls spends minutes on dependencies and the module cache
	return &editor{server: startServer(t, gopls(t), module, settings), module: module}
}

func allRules() map[string]bool {
	on := map[string]bool{}
	for _, rule := range analyzers.All() {
		on[rule.Name] = true
	}
	return on
}

func (e *editor) uri(file string) string { return "file://" + e.module.Dir + "/" + file }

func (e *editor) files() []string {
	var files []string
	shell.Check(e.t, fs.WalkDir(os.DirFS(e.module.Dir), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			files = append(files, path)
		}
		return err
	}))
	return files
}

// diagnostics returns ours, which link to our manual. gopls has a "directive" analyzer of its own.
func (e *editor) diagnostics(file string) []diagnostic {
	report := ask[struct{ Items []diagnostic }](e.server, "textDocument/diagnostic", object{"textDocument": object{"uri": e.uri(file)}})
	return slices.DeleteFunc(report.Items, func(d diagnostic) bool { return !strings.Contains(d.CodeDescription.Href, "shutdownlint") })
}

func (e *editor) findings() []found {
	var findings []found
	for _, file := range e.files() {
		for _, d := range e.diagnostics(file) {
			rule, _ := d.Code.(string)
			findings = append(findings, found{file, d.Range.Start.Line + 1, rule, d.Message})
		}
	}
	return findings
}

// quickFix returns the edits of the first of the file's findings that has any. It adds those of other findings
// at that place which fit beside them, as the command does: one after the other, they give other code that is as right.
func (e *editor) quickFix(file string) (edits []textEdit) {
	// gopls has fixes only for the diagnostics that it has pushed, which it does for open files.
	e.notify("textDocument/didOpen",
		object{"textDocument": object{"uri": e.uri(file), "languageId": "go", "version": 1, "text": e.module.Read(e.t, file)}})
	defer e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri(file)}})
	ask[object](e.server, "workspace/executeCommand",
		object{"command": "gopls.diagnose_files", "arguments": []object{{"Files": []string{e.uri(file)}}}})

	text, place := e.module.Read(e.t, file), span{}
	collides := func(a textEdit) bool {
		return slices.ContainsFunc(edits, func(b textEdit) bool {
			return a.Range.Start.offset(text) < b.Range.End.offset(text) && b.Range.Start.offset(text) < a.Range.End.offset(text) || a.Range.Start == b.Range.Start
		})
	}
	for _, d := range e.diagnostics(file) {
		if edits != nil && d.Range != place {
			continue
		}
		for _, action := range ask[[]struct {
			Diagnostics []diagnostic
			Edit        struct{ DocumentChanges []struct{ Edits []textEdit } }
		}](e.server, "textDocument/codeAction", object{
			"textDocument": object{"uri": e.uri(file)},
			"range":        d.Range,
			"context":      object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
		}) {
			if len(action.Diagnostics) > 0 && len(action.Edit.DocumentChanges) > 0 {
				if fix := action.Edit.DocumentChanges[0].Edits; action.Diagnostics[0].Code == d.Code && !slices.ContainsFunc(fix, collides) {
					edits, place = append(edits, fix...), d.Range
					break
				}
			}
		}
	}
	return edits
}

func (e *editor) apply(file string, edits []textEdit) {
	old := e.module.Read(e.t, file)
	slices.SortStableFunc(edits, func(a, b textEdit) int { return a.Range.Start.offset(old) - b.Range.Start.offset(old) })
	text := old
	for _, edit := range slices.Backward(edits) {
		text = text[:edit.Range.Start.offset(old)] + edit.NewText + text[edit.Range.End.offset(old):]
	}
	e.save(file, text)
}

func (e *editor) save(file, text string) {
	e.module.Write(e.t, map[string]string{file: text})
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri(file), "type": 2}}})
}

func goplsReport(t *testing.T, module shell.Shell) []found {
	t.Helper()
	e := newEditor(t, module, allRules())
	defer e.stop()
	return e.findings()
}

// goplsFix takes one quick fix after another, as a user does.
func goplsFix(t *testing.T, module shell.Shell, files []string) {
	t.Helper()
	e := newEditor(t, module, allRules())
	defer e.stop()
	for _, file := range files {
		if !strings.HasSuffix(file, ".go") {
			continue
		}
		for range 2 * len(e.diagnostics(file)) { // a fix may bring up a finding of an opt-in rule
			edits := e.quickFix(file)
			if edits == nil {
				break
			}
			e.apply(file, edits)
		}
		// A fix leaves the comments of neighbouring lines for the editor to align on saving.
		formatted, err := format.Source([]byte(module.Read(t, file)))
		shell.Check(t, err)
		module.Write(t, map[string]string{file: string(formatted)})
	}
}

func TestGoplsSwitchesRules(t *testing.T) {
	for _, test := range []struct {
		analyses map[string]bool
		want     []string
	}{
		{map[string]bool{}, []string{"deleteerr", "managerctx"}},
		{map[string]bool{"managerwait": true, "deleteerr": false}, []string{"managerctx", "managerwait"}},
		{map[string]bool{"directive": false}, nil},
	} {
		if got := probed(newEditor(t, probe(t), test.analyses).findings()); !slices.Equal(got, test.want) {
			t.Errorf("with %v the rules on are %v, want %v", test.analyses, got, test.want)
		}
	}
}

package output

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode/utf16"

	"github.com/shutdownlint/shutdownlint/internal/catalog"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/ruledoc"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func writeSARIF(w io.Writer, report Report) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "shutdownlint", Version: report.Version, Rules: []sarifRule{}}
	for _, rule := range report.Rules {
		summary, page := sarifText{Text: ruledoc.Summary(rule)}, ruledoc.Page(rule)
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{
			ID: rule.Name, ShortDescription: summary, FullDescription: summary,
			Help: sarifText{Text: page, Markdown: page}, HelpURI: rule.URL,
			Defaults: sarifConfiguration{Level: string(catalog.Levels[rule.Name])},
		})
	}
	invocation := sarifInvocation{ExecutionSuccessful: len(report.Problems) == 0}
	for _, problem := range report.Problems {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", sarifMessage(problem)})
	}
	run.Invocations = []sarifInvocation{invocation}
	seen := fingerprints{}
	for _, f := range report.Findings {
		run.Results = append(run.Results, newSARIFResult(f, report.Source, seen))
	}
	return encodeJSON(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func newSARIFResult(f finding.Finding, source func(string) []byte, seen fingerprints) sarifResult {
	result := sarifResult{
		RuleID: f.Rule, Level: string(f.Level), Message: sarifMessage(f.Message),
		Locations:           []sarifLocation{newSARIFLocation(f.Place, source(f.File))},
		PartialFingerprints: map[string]string{"shutdownlintLine/v1": seen.next(f, source(f.File))},
	}
	if f.Fingerprint != "" {
		result.PartialFingerprints["primaryLocationLineHash"] = f.Fingerprint // the only key that GitHub reads
	}
	for i, place := range f.Related {
		related := newSARIFLocation(place, source(place.File))
		related.ID, related.Message = i+1, sarifMessage(place.Message)
		result.RelatedLocations = append(result.RelatedLocations, related)
	}
	if f.Fix != nil {
		change := sarifChange{Artifact: newSARIFArtifact(f.File)}
		for _, edit := range f.Fix.Edits {
			change.Replacements = append(change.Replacements,
				sarifReplacement{deletedRegion(edit, source(edit.File)), sarifText{Text: edit.Text}})
		}
		result.Fixes = []sarifFix{{Description: sarifMessage(f.Fix.Message), Changes: []sarifChange{change}}}
	}
	return result
}

// sarifMarkup escapes what a viewer would take for a placeholder or a link.
var sarifMarkup = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

func sarifMessage(text string) sarifText { return sarifText{Text: sarifMarkup.Replace(text)} }

func newSARIFArtifact(file string) sarifArtifact {
	return sarifArtifact{URI: (&url.URL{Path: file}).String(), URIBaseID: "%SRCROOT%"}
}

func newSARIFLocation(p finding.Place, src []byte) sarifLocation {
	var location sarifLocation
	location.Physical.Artifact = newSARIFArtifact(p.File)
	location.Physical.Region = newSARIFRegion(p, src)
	return location
}

func newSARIFRegion(p finding.Place, src []byte) sarifRegion {
	return sarifRegion{
		StartLine: p.Line, StartColumn: utf16Column(finding.Line(src, p.Line), p.Column),
		EndLine: p.EndLine, EndColumn: utf16Column(finding.Line(src, p.EndLine), p.EndColumn),
	}
}

// deletedRegion gives an edit's span both as text and as bytes, since viewers read one or the other.
func deletedRegion(edit finding.Edit, src []byte) sarifRegion {
	var p finding.Place
	p.Line, p.Column = finding.Position(src, edit.Start)
	p.EndLine, p.EndColumn = finding.Position(src, edit.End)
	region := newSARIFRegion(p, src)
	region.ByteOffset, region.ByteLength = new(edit.Start), new(edit.End-edit.Start)
	return region
}

// utf16Column converts a column that counts bytes. A byte-order mark takes no column.
func utf16Column(line string, column int) int {
	before := line[:max(0, min(column-1, len(line)))]
	return column - len(before) + len(utf16.Encode([]rune(strings.TrimPrefix(before, "\ufeff"))))
}

// fingerprints counts the findings seen with each hash.
type fingerprints map[string]int

// next names a finding by its rule, its file and the text of its line, so that the name survives
// when lines move or are indented. Findings on equal lines are numbered.
func (seen fingerprints) next(f finding.Finding, src []byte) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %q %q", f.Rule, f.File, strings.Fields(finding.Line(src, f.Line))))
	hash := fmt.Sprintf("%x", sum[:16])
	seen[hash]++
	return fmt.Sprintf("%s:%d", hash, seen[hash])
}

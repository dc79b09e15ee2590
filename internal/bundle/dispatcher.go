package bundle

import (
	"bytes"
	"slices"
	"text/template"
)

// The testing package finds tests at build time, so the bundle declares each name that a fixture has.
var dispatcherSource = template.Must(template.New("").Parse(`package bundle

import (
	"log"
	"os"
	"testing"
{{range $i, $_ := .Entries}}
	{{if or .Tests .HasMain .HasSetUp}}p{{$i}}{{else}}_{{end}} "{{.Path}}"
{{- end}}
)

var tests = map[string]func(*testing.T){}

func TestMain(m *testing.M) {
	var program func()
	setUp, selected := func(m *testing.M) { m.Run() }, os.Getenv("` + variable + `")
{{- range $i, $_ := .Entries}}
	if selected == "{{.Folder}}" {
		{{if .HasMain}}program = p{{$i}}.BundledMain{{end}}
		{{if .HasSetUp}}setUp = p{{$i}}.TestMain{{end}}
		{{range .Tests}}tests["{{.}}"] = p{{$i}}.{{.}}
		{{end}}
	}
{{- end}}
	switch {
	case len(tests) > 0:
		setUp(m)
	case program != nil:
		program()
		os.Exit(0)
	default:
		log.Fatalf("the bundle has no test or program in %q", selected)
	}
}

func run(t *testing.T) {
	if tests[t.Name()] == nil {
		t.Skip("another fixture's")
	}
	tests[t.Name()](t)
}
{{range .Tests}}
func {{.}}(t *testing.T) { run(t) }
{{- end}}
`))

// dispatcher returns the source of the test package that runs the selected fixture.
func dispatcher(entries []*library) ([]byte, error) {
	var data struct {
		Entries []*library
		Tests   []string
	}
	data.Entries = entries
	for _, entry := range entries {
		for _, test := range entry.Tests {
			if !slices.Contains(data.Tests, test) {
				data.Tests = append(data.Tests, test)
			}
		}
	}
	var src bytes.Buffer
	err := dispatcherSource.Execute(&src, data)
	return src.Bytes(), err
}

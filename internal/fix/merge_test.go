package fix

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/internal/finding"
)

// replacing makes a fix from pairs of old and new text. "old|" and "|old" insert beside old.
func replacing(src string, pairs ...string) *finding.Fix {
	fix := &finding.Fix{}
	for pair := range slices.Chunk(pairs, 2) {
		start := strings.Index(src, strings.Trim(pair[0], "|"))
		end := start + len(strings.Trim(pair[0], "|"))
		if strings.HasPrefix(pair[0], "|") {
			end = start
		} else if strings.HasSuffix(pair[0], "|") {
			start = end
		}
		fix.Edits = append(fix.Edits, finding.Edit{Start: start, End: end, Text: pair[1]})
	}
	return fix
}

func TestRewrite(t *testing.T) {
	file := func(imports, body string) string {
		return "package p\n\n" + imports + "\n\nfunc f() {\n\t" + body + "\n}\n"
	}
	const osAndTime = "import (\n\t\"os\"\n\t\"time\"\n)"
	tests := []struct {
		name, src string
		fixes     [][]string
		want      string
		taken     int
	}{{
		"one cancel for two findings", file(`import "os"`, "os.Exit(1)"),
		[][]string{{"|os.Exit", "cancel()\n"}, {"|os.Exit", "cancel()\n"}},
		file(`import "os"`, "cancel()\n\tos.Exit(1)"), 2,
	}, {
		"statements at one place wait for the next round, with their import", file(`import "os"`, "os.Exit(1)"),
		[][]string{{"|os.Exit", "cancel()\n"}, {"|os.Exit", "io.A()\n", `"os"|`, "\nimport \"io\""}},
		file(`import "os"`, "cancel()\n\tos.Exit(1)"), 1,
	}, {
		"imports at one place combine, and a repeat goes", file(osAndTime, "os.A(time.B, x, y)"),
		[][]string{{"x", "io.X", `|"os"`, "\"io\"\n"}, {"y", "fmt.Y(io.Z)", `|"os"`, "\"fmt\"\n\"io\"\n"}},
		file("import (\n\t\"fmt\"\n\t\"io\"\n\t\"os\"\n\t\"time\"\n)", "os.A(time.B, io.X, fmt.Y(io.Z))"), 2,
	}, {
		"an import that two fixes orphan", file(osAndTime, "os.A(time.B, time.C)"),
		[][]string{{"time.B", "1"}, {"time.C", "2"}},
		file("import (\n\t\"os\"\n)", "os.A(1, 2)"), 2,
	}, {
		"a local is no use of an import", file(osAndTime, "time := os.A(time.B)\n\t_ = time.C"),
		[][]string{{"time.B", "1"}},
		file("import (\n\t\"os\"\n)", "time := os.A(1)\n\t_ = time.C"), 1,
	}, {
		"an import that one fix removes and another needs", file(osAndTime, "os.A(time.B, x)"),
		[][]string{{"time.B", "1", "\t\"time\"\n", ""}, {"x", "time.X"}},
		file(osAndTime, "os.A(1, time.X)"), 2,
	}, {
		"the same, where it was the only one", file(`import clock "time"`, "a(clock.B, x)"),
		[][]string{{"clock.B", "1", `import clock "time"`, ""}, {"x", "clock.X"}},
		file(`import clock "time"`, "a(1, clock.X)"), 2,
	}, {
		"blank and dot imports stay", file("import (\n\t_ \"embed\"\n\t. \"os\"\n)", "Exit(7)"),
		[][]string{{"7", "8"}},
		file("import (\n\t_ \"embed\"\n\t. \"os\"\n)", "Exit(8)"), 1,
	}}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var fixes []*finding.Fix
			for _, pairs := range test.fixes {
				fixes = append(fixes, replacing(test.src, pairs...))
			}
			if got, taken := rewrite([]byte(test.src), fixes, path.Base); string(got) != test.want || taken != test.taken {
				t.Errorf("%d fixes gave\n%s\nwant %d and\n%s", taken, got, test.taken, test.want)
			}
		})
	}
}

// Each byte of this text is unique, so the result shows what became of it.
const alphabet = "abcdefghijklmnopqrstuvwx"

// decode reads fixes from bytes. Some of their edits overlap, repeat, or lie outside the text.
func decode(data []byte) (fixes []*finding.Fix) {
	for record := range slices.Chunk(data[:min(len(data), 300)/3*3], 3) {
		if len(fixes) == 0 || record[2]&4 == 0 {
			fixes = append(fixes, &finding.Fix{})
		}
		start := int(record[0]) % (len(alphabet) + 2)
		end := start + []int{0, 0, 0, 1, 1, 2, 5, -1}[record[1]%8]
		last := fixes[len(fixes)-1]
		last.Edits = append(last.Edits, finding.Edit{Start: start, End: end, Text: fmt.Sprintf("<%d-%d:%d>", start, end, record[2]%2)})
	}
	return fixes
}

func checkMerge(t *testing.T, data []byte) {
	fixes := decode(data)
	edits, taken := merge(fixes, len(alphabet), -1)
	result := string(splice([]byte(alphabet), edits))

	var whole []*finding.Fix
	for _, fix := range fixes {
		if wellFormed(fix.Edits, len(alphabet)) && !slices.ContainsFunc(fix.Edits, func(e finding.Edit) bool { return !strings.Contains(result, e.Text) }) {
			whole = append(whole, fix)
		}
	}
	if len(whole) != taken || len(fixes) > 0 && wellFormed(fixes[0].Edits, len(alphabet)) && whole[0] != fixes[0] {
		t.Fatalf("%q has %d whole fixes, but %d were taken, or the first was not", result, len(whole), taken)
	}
	for _, edit := range edits {
		if !slices.ContainsFunc(whole, func(fix *finding.Fix) bool { return slices.Contains(fix.Edits, edit) }) {
			t.Fatalf("%q has %v without the rest of its fix", result, edit)
		}
	}
	for i := range len(alphabet) {
		covers := len(slices.DeleteFunc(slices.Clone(edits), func(e finding.Edit) bool { return i < e.Start || e.End <= i }))
		if covers+strings.Count(result, alphabet[i:i+1]) != 1 {
			t.Fatalf("%q: %d edits replace %c", result, covers, alphabet[i])
		}
	}
	if again, _ := merge(slices.Concat(fixes, fixes), len(alphabet), -1); !slices.Equal(again, edits) {
		t.Fatalf("repeating the fixes turns %v into %v", edits, again)
	}
}

func TestMergeProperties(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	for i := range 5000 {
		data := make([]byte, i%40)
		_, _ = random.Read(data)
		checkMerge(t, data)
	}
}

func FuzzMerge(f *testing.F) {
	f.Add([]byte{1, 6, 0, 3, 0, 4, 3, 0, 1, 9, 3, 5})
	f.Fuzz(checkMerge)
}

// FuzzRewrite edits real source at random: tidying its imports must end, and must keep what parses parsing.
func FuzzRewrite(f *testing.F) {
	const src = "package p\n\nimport (\n\t\"io\"\n\tt \"time\" // why\n)\nimport \"os\"\n\nvar _ = io.A(t.B, os.C)\n"
	f.Add(uint8(20), uint8(6), "", uint8(70), uint8(3), "io.D")
	f.Add(uint8(11), uint8(33), "import (\"io\"; \"io\")", uint8(0), uint8(0), "")
	f.Fuzz(func(t *testing.T, start1, size1 uint8, text1 string, start2, size2 uint8, text2 string) {
		fixes := []*finding.Fix{
			{Edits: []finding.Edit{{Start: int(start1), End: int(start1) + int(size1), Text: text1}}},
			{Edits: []finding.Edit{{Start: int(start2), End: int(start2) + int(size2), Text: text2}}},
		}
		before := parseImports([]byte(src), path.Base)
		edits, _ := merge(fixes, len(src), before.end())
		spliced := splice([]byte(src), edits)
		if tidied := tidyImports(before, spliced); parseImports(spliced, path.Base).parsed && !parseImports(tidied, path.Base).parsed {
			t.Fatalf("%q became %q", spliced, tidied)
		}
	})
}

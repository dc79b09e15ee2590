package fix

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/gofmt"
)

// imports is a file's imports and the use that it makes of them.
type imports struct {
	src         []byte
	file        *ast.File
	parsed      bool
	qualifiers  map[string]bool // the x of each x.y that the file does not declare
	packageName func(path string) string
}

func parseImports(src []byte, packageName func(string) string) imports {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.ParseComments)
	qualifiers := map[string]bool{}
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if x, ok := selector.X.(*ast.Ident); ok && x.Obj == nil {
				qualifiers[x.Name] = true
			}
		}
	}
	return imports{src, file, err == nil, qualifiers, packageName}
}

// tidyImports mends what fixes get wrong when each knows only of its own edits: an import that two
// add, one whose last uses went with different fixes, and one that a fix removes but another needs.
func tidyImports(before imports, fixed []byte) []byte {
	for {
		now := parseImports(fixed, before.packageName)
		edit, ok := now.removal()
		if !ok {
			edit, ok = now.restoration(before)
		}
		if !ok || !now.parsed {
			return fixed
		}
		fixed = splice(fixed, []finding.Edit{edit})
	}
}

func (im imports) offset(pos token.Pos) int { return int(pos - im.file.FileStart) }

func (im imports) decls() (decls []*ast.GenDecl) {
	for _, decl := range im.file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			decls = append(decls, decl)
		}
	}
	return decls
}

// end returns the offset of the line after the last import.
func (im imports) end() int {
	last := im.file.Name.End()
	for _, decl := range im.decls() {
		last = decl.End()
	}
	return im.nextLine(max(0, im.offset(last)))
}

func (im imports) nextLine(offset int) int {
	if i := bytes.IndexByte(im.src[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(im.src)
}

// name is what the file calls the package, or "" if that is not known.
func (im imports) name(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	path, _ := strconv.Unquote(spec.Path.Value)
	return im.packageName(path)
}

// removal deletes the first import that is unused or repeated, or the first declaration that is empty.
func (im imports) removal() (finding.Edit, bool) {
	seen := map[[2]string]bool{}
	for _, decl := range im.decls() {
		if len(decl.Specs) == 0 && !bytes.Contains(im.src[im.offset(decl.Pos()):im.offset(decl.End())], []byte("/")) {
			return im.deletion(decl), true
		}
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ImportSpec)
			name := im.name(spec)
			key := [2]string{name, spec.Path.Value}
			unused := name != "" && name != "." && name != "_" && !im.qualifiers[name]
			if unused || seen[key] && name != "_" && spec.Path.Value != `"C"` {
				if decl.Lparen.IsValid() {
					return im.deletion(spec), true
				}
				return im.deletion(decl), true
			}
			seen[key] = true
		}
	}
	return finding.Edit{}, false
}

// deletion removes a node, with its line if nothing else stands there.
func (im imports) deletion(n ast.Node) finding.Edit {
	start, end := im.offset(n.Pos()), im.offset(n.End())
	lineStart, next := bytes.LastIndexByte(im.src[:start], '\n')+1, im.nextLine(end)
	if len(bytes.TrimSpace(im.src[lineStart:start]))+len(bytes.TrimSpace(im.src[end:next])) == 0 {
		return finding.Edit{Start: lineStart, End: next}
	}
	return finding.Edit{Start: start, End: len(im.src) - len(bytes.TrimLeft(im.src[end:], "; \t"))}
}

// restoration puts back the first import that is gone although its name is still used.
func (im imports) restoration(before imports) (finding.Edit, bool) {
	var neighbour *ast.ImportSpec
	for _, old := range before.file.Imports {
		name := before.name(old)
		if i := slices.IndexFunc(im.file.Imports, func(spec *ast.ImportSpec) bool { return im.name(spec) == name }); i >= 0 {
			neighbour = im.file.Imports[i]
		} else if im.qualifiers[name] {
			return im.insertion(string(before.src[before.offset(old.Pos()):before.offset(old.End())]), neighbour), true
		}
	}
	return finding.Edit{}, false
}

// insertion adds an import after its neighbour or, lacking one, first in the first list.
func (im imports) insertion(spec string, neighbour *ast.ImportSpec) finding.Edit {
	at, text := im.offset(im.file.Name.End()), "\n\nimport "+spec
	for _, decl := range slices.Backward(im.decls()) {
		after := decl.Lparen + 1
		if neighbour != nil {
			after = neighbour.End()
		}
		if decl.Lparen.IsValid() && decl.Lparen < after && im.nextLine(im.offset(after)) <= im.offset(decl.Rparen) {
			at, text = im.nextLine(im.offset(after)), "\t"+spec+"\n"
		}
	}
	return finding.Edit{Start: at, End: at, Text: string(gofmt.Lines(im.src, text))}
}

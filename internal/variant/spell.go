package variant

import (
	"go/token"
	"go/types"
)

// spell writes a type as a top-level declaration of the file would, if it can.
func (f *File) spell(t types.Type) (spelled string, ok bool) {
	ok = f.canName(t)
	spelled = types.TypeString(t, func(pkg *types.Package) string {
		for _, spec := range f.Tree.Imports {
			if name := f.Info.PkgNameOf(spec); name.Imported() == pkg && name.Name() != "_" {
				return map[bool]string{true: name.Name()}[name.Name() != "."]
			}
		}
		ok = ok && pkg == f.Pkg
		return ""
	})
	return spelled, ok
}

func (f *File) canName(t types.Type) bool {
	switch t := t.(type) {
	case *types.TypeParam:
		return false
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		for argument := range t.TypeArgs().Types() {
			if !f.canName(argument) {
				return false
			}
		}
		obj := t.Obj()
		return obj.Pkg() == nil || obj.Parent() == f.Pkg.Scope() || obj.Pkg() != f.Pkg && token.IsExported(obj.Name())
	case interface{ Elem() types.Type }:
		return f.canName(t.Elem())
	case *types.Signature:
		return f.canName(t.Params()) && f.canName(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			if !f.canName(v.Type()) {
				return false
			}
		}
	}
	return true
}

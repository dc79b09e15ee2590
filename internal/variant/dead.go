package variant

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// addDeadCode adds what would end, handle or let escape a value, if only it ran: behind a false
// constant for local variables, and in uncalled functions for package variables and fields.
//
//	ctx, cancel := context.WithCancel(parent); if never_1 { escaped_2 = ctx; cancel() }
//	func unused_3(x *Controller) { x.queue.ShutDown() }
func addDeadCode(e *editor) {
	for _, file := range e.Files {
		never, escaped := e.fresh("never"), e.fresh("escaped")
		end := file.Tree.FileEnd
		e.insert(file, end, code("\nconst %s = false\n\nvar %s any\n", never, escaped))
		for n := range ast.Preorder(file.Tree) {
			for _, stmt := range statements(n) {
				for _, v := range defined(file, stmt) {
					if e.IntN(3) > 0 {
						e.insert(file, stmt.End(), code("; if %s { %s }", never, use(v.Name(), v.Type(), escaped)))
					}
				}
			}
		}
		for _, name := range file.Pkg.Scope().Names() {
			if obj := file.Pkg.Scope().Lookup(name); within(obj.Pos(), file.Tree) && e.IntN(3) > 0 {
				e.insert(file, end, e.unusedFuncs(obj, escaped))
			}
		}
	}
}

func (e *editor) unusedFuncs(obj types.Object, escaped string) (text Text) {
	if _, ok := obj.(*types.Var); ok {
		return code("\nfunc %s() { %s }\n", e.fresh("unused"), use(obj.Name(), obj.Type(), escaped))
	}
	named, _ := obj.Type().(*types.Named)
	if fields, ok := obj.Type().Underlying().(*types.Struct); ok && named != nil && named.Obj() == obj && named.TypeParams() == nil {
		for field := range fields.Fields() {
			if field.Name() != "_" {
				text = append(text, code("\nfunc %s(x *%s) { %s }\n", e.fresh("unused"), obj.Name(), use("x."+field.Name(), field.Type(), escaped))...)
			}
		}
	}
	return text
}

// defined returns the variables that a := statement declares.
func defined(file *File, stmt ast.Stmt) (vars []types.Object) {
	if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
		for _, lhs := range assign.Lhs {
			if id := lhs.(*ast.Ident); id.Name != "_" {
				vars = append(vars, file.Info.ObjectOf(id))
			}
		}
	}
	return vars
}

// use returns the statement on a value that is most likely to change a verdict.
func use(value string, t types.Type, escaped string) string {
	takesNothing := func(t types.Type) bool {
		signature, ok := t.Underlying().(*types.Signature)
		return ok && signature.Params().Len() == 0
	}
	for method := range types.NewMethodSet(t).Methods() {
		if name := method.Obj().Name(); slices.Contains([]string{"Stop", "ShutDown", "Close", "Wait"}, name) && takesNothing(method.Type()) {
			return value + "." + name + "()"
		}
	}
	channel, isChannel := t.Underlying().(*types.Chan)
	switch {
	case takesNothing(t):
		return value + "()"
	case isChannel && channel.Dir() != types.RecvOnly:
		return "close(" + value + ")"
	case t == types.Universe.Lookup("error").Type():
		return "if " + value + " != nil { panic(" + value + ") }"
	}
	return escaped + " = " + value
}

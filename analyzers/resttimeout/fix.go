package resttimeout

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/restconfig"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// setTimeout gives the config a Timeout ahead of the site, or a copy of it if it has other users.
func (c checker) setTimeout(client restconfig.Untimed, site *mir.Node) edit.Result {
	call, _ := c.g.Syntax(site).(*ast.CallExpr)
	config := c.configArgument(call)
	switch {
	case client.IsManager(), client.Streams():
		return edit.Withhold("a Timeout would cut its streams")
	case !c.g.Here(client.Build.Call) && !c.g.Here(client.Supply):
		return edit.Withhold("the client and its config are made in another package")
	case !client.CanBeTimed():
		return edit.Withhold("the client or its config goes where it may serve a watch")
	case config == nil:
		return edit.Withhold("the config is not an argument of this call")
	case site != client.Build.Call && client.MayBeNil():
		return edit.Withhold("the config may be nil here")
	}
	fix := edit.New(c.Pass.Pass, call)
	value := timeout.spell(fix, call.Pos())
	sole := site == client.Supply && client.IsSoleUser()
	operand := ast.Unparen(config)
	if address, ok := operand.(*ast.UnaryExpr); ok {
		operand = ast.Unparen(address.X)
	}
	literal, _ := operand.(*ast.CompositeLit)
	variable, _ := operand.(*ast.Ident)
	stmt := c.statementOf(call)
	switch zeroings := client.Zeroings(); {
	case sole && len(zeroings) > 0:
		zero, ok := c.g.Assigned(zeroings[0]).(*ast.BasicLit)
		if !ok || len(zeroings) > 1 || zeroings[0].Block != site.Block {
			return edit.Withhold("Timeout is set to zero elsewhere")
		}
		fix.Replace(zero, value)
	case sole && literal != nil:
		fix.AddField(literal, "Timeout", value)
	case stmt == nil:
		return edit.Withhold("no statement can go ahead of this call")
	case sole && variable != nil:
		fix.InsertBefore(stmt, variable.Name+".Timeout = "+value)
	case fix.HasComments(config) || fix.HasGoto(stmt):
		return edit.Withhold("a comment or a goto is in the way of a new variable")
	default:
		made := fix.Text(config)
		if !sole {
			made = fmt.Sprintf("%s(%s)", fix.Qualified(stmt.Pos(), model.Rest, "CopyConfig"), made)
		}
		name := c.nameCopy(fix, stmt, sole)
		fix.InsertBefore(stmt, fmt.Sprintf("%s := %s\n%[1]s.Timeout = %[3]s", name, made, value))
		fix.Replace(config, name)
	}
	return fix.Done("Set Timeout to " + timeout.String())
}

// configArgument returns a call's only argument that points to a config, or nil.
func (c checker) configArgument(call *ast.CallExpr) ast.Expr {
	if call == nil {
		return nil
	}
	configs := slices.DeleteFunc(slices.Clone(call.Args), func(arg ast.Expr) bool {
		t := c.TypesInfo.TypeOf(arg)
		_, isPointer := types.Unalias(t).(*types.Pointer)
		return !isPointer || model.TypeSymbol(t) != model.RestConfig
	})
	if len(configs) != 1 {
		return nil
	}
	return configs[0]
}

// statementOf returns the statement that makes a call, if its arguments can be evaluated ahead of it.
func (c checker) statementOf(call *ast.CallExpr) ast.Stmt {
	path := source.Path(c.Pass.Pass, call)
	stmt, _ := source.Statement(path)
	if stmt == nil {
		return nil
	}
	for i := 1; path[i-1] != stmt; i++ {
		if !runsFirst(path[i-1], path[i]) {
			return nil
		}
	}
	return stmt
}

// runsFirst reports whether a part of a statement or expression runs once, whatever the other parts do.
func runsFirst(part, whole ast.Node) bool {
	switch whole := whole.(type) {
	case *ast.IfStmt:
		return part == whole.Init || part == whole.Cond && whole.Init == nil
	case *ast.SwitchStmt:
		return part == whole.Init || part == whole.Tag && whole.Init == nil
	case *ast.BinaryExpr:
		return part == whole.X || whole.Op != token.LAND && whole.Op != token.LOR
	case *ast.GenDecl:
		return part == whole.Specs[0]
	case *ast.ForStmt, *ast.TypeSwitchStmt, *ast.SelectStmt, *ast.LabeledStmt:
		return false
	}
	return true
}

// nameCopy names a new config so that it clashes with none that another fix declares.
func (c checker) nameCopy(fix *edit.Fix, stmt ast.Stmt, sole bool) string {
	wishes := []string{"timedConfig"}
	if sole {
		wishes = []string{"cfg", "restConfig"}
	}
	block := source.Path(c.Pass.Pass, stmt)[1]
	overlaps := func(other ast.Node) bool { return source.Contains(other, block) || source.Contains(block, other) }
	for {
		if name := fix.FreshName(stmt.Pos(), wishes...); !slices.ContainsFunc(c.copies[name], overlaps) {
			c.copies[name] = append(c.copies[name], block)
			return name
		}
	}
}

package finalizer

import (
	"go/types"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// TestsDeletion reports whether a condition asks for an object's deletion timestamp or finalizers:
//
//	!obj.DeletionTimestamp.IsZero()
//	slices.Contains(obj.GetFinalizers(), name)
//	isBeingDeleted(obj)
func (c *Code) TestsDeletion(cond ir.Value) bool {
	return c.DependsOn(cond, func(v ir.Value) bool {
		instruction, ok := v.(ir.Instruction)
		return ok && (c.readsDeletion(instruction) || c.CallAt(instruction) != nil && c.callee(c.At(v)).TestsDeletion)
	})
}

func (c *Code) readsDeletion(instruction ir.Instruction) bool {
	var field *types.Var
	switch read := instruction.(type) {
	case *ir.FieldAddr:
		field = buildir.FieldOf(read.X.Type(), read.Field)
	case *ir.Field:
		field = buildir.FieldOf(read.X.Type(), read.Field)
	case *ir.Call:
		symbol := model.SymbolOf(buildir.Callee(&read.Call))
		return model.GetsMetadata(symbol, "DeletionTimestamp") || model.GetsMetadata(symbol, "Finalizers") ||
			model.Of(symbol).Has(model.TestsFinalizer, model.RemovesFinalizer)
	}
	return model.IsMetadata(field, "DeletionTimestamp") || model.IsMetadata(field, "Finalizers")
}

// DependsOn reports whether a value, or one that its function computes it from, matches.
func (c *Code) DependsOn(v ir.Value, matches func(ir.Value) bool) bool {
	seen := map[ir.Value]bool{}
	for pending := []ir.Value{v}; len(pending) > 0; pending = pending[1:] {
		v := c.Variable(pending[0])
		if v == nil || seen[v] {
			continue
		}
		if seen[v] = true; matches(v) {
			return true
		}
		if instruction, ok := v.(ir.Instruction); ok {
			for _, operand := range instruction.Operands(nil) {
				pending = append(pending, *operand)
			}
		}
		if _, local := v.(*ir.Alloc); local {
			pending = append(pending, buildir.Elements(v)...)
			for _, store := range c.Stores(v) {
				pending = append(pending, store.Val)
			}
		}
	}
	return false
}

// isDryRun reports whether a request's options or its client are sure to make it a dry run.
func (c *Code) isDryRun(call *callgraph.Site) bool {
	asks := func(v ir.Value) bool {
		switch v := v.(type) {
		case *ir.Global:
			return model.IsDryRun(v.Object())
		case *ir.Call:
			return model.IsDryRun(buildir.Callee(&v.Call))
		case *ir.CompositeValue:
			for i, value := range v.Values {
				if field := buildir.FieldOf(v.Type(), i); field != nil && model.IsDryRun(field) && !errflow.IsZero(value) {
					return true
				}
			}
		}
		return false
	}
	varies := func(v ir.Value) bool {
		_, phi := v.(*ir.Phi)
		return phi
	}
	return c.namesDryRun() && slices.ContainsFunc(call.Args, func(arg ir.Value) bool {
		return !model.IsObject(arg.Type()) && c.DependsOn(arg, asks) && !c.DependsOn(arg, varies)
	})
}

func namesDryRun(info *types.Info) bool {
	for id, used := range info.Uses {
		if strings.Contains(id.Name, "DryRun") && model.IsDryRun(used) {
			return true
		}
	}
	return false
}

// constantKey returns the constant under which an instruction sets or looks up a map's entry, or is empty.
func constantKey(instruction ir.Instruction) (key string, sets bool) {
	var index ir.Value
	switch access := instruction.(type) {
	case *ir.MapUpdate:
		index, sets = access.Key, true
	case *ir.MapLookup:
		index = access.Index
	}
	if text, ok := buildir.ConstString(index); ok {
		return text, sets
	}
	return "", false
}

package model

import (
	"go/types"
	"strings"
)

// queueConstructor recognises the workqueue package's many constructors by what they return.
func queueConstructor(s Symbol, sig *types.Signature) Effect {
	if s.Owner() == Workqueue && strings.HasPrefix(s.Name(), "New") && sig.Results().Len() == 1 && CanShutDown(sig.Results().At(0).Type()) {
		return NewQueue
	}
	return None
}

// CanShutDown reports whether a type has a queue's ShutDown method.
func CanShutDown(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, "ShutDown")
	return method != nil
}

// IsFIFO reports whether a type is one of the queues of package cache, which have Pop and Close.
func IsFIFO(t Symbol) bool { return t == toolsCache+".FIFO" || t == toolsCache+".DeltaFIFO" }

// AddsWork reports whether a method puts an item on a workqueue, now or later.
func AddsWork(s Symbol) bool { return s.Under(Workqueue) && strings.HasPrefix(s.Name(), "Add") }

package model_test

import (
	"slices"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func TestRowsAndPatterns(t *testing.T) {
	for symbol, want := range map[model.Symbol]model.Effects{
		"context.WithoutCancel":         model.SetOf(model.RootContext, model.DetachContext),
		"log.Logger.Fatalf":             model.SetOf(model.Logs, model.Exit),
		model.Wait + ".PollImmediate":   model.SetOf(model.CallAgain, model.Polls),
		"example.com/catalog.Fatal":     {},
		"logistics.example.com/x.Print": {},
	} {
		if got := model.Of(symbol); got != want {
			t.Errorf("%s has the effects %v, want %v", symbol, slices.Collect(got.All()), slices.Collect(want.All()))
		}
	}
	if got := model.ArgOf("context.AfterFunc", model.CallLater); got != 1 {
		t.Errorf("AfterFunc calls its argument %d, want 1", got)
	}
}

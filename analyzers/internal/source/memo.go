package source

import (
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// Memo lets the rules of one package share answers that take a walk over a file or a function, so
// that many findings there do not cost quadratic time.
var Memo = &analysis.Analyzer{
	Name:       "shutdownlintmemo",
	Doc:        "remember answers about the package's syntax",
	ResultType: reflect.TypeFor[*sync.Map](),
	Run:        func(*analysis.Pass) (any, error) { return new(sync.Map), nil },
}

// Remembered returns the answer to a question, which is a value of the caller's own type. It is
// worked out once a package if the pass requires Memo, as every rule does.
func Remembered[Question comparable, Answer any](pass *analysis.Pass, question Question, answer func() Answer) Answer {
	memo, ok := pass.ResultOf[Memo].(*sync.Map)
	if !ok {
		return answer()
	}
	known, ok := memo.Load(question)
	if !ok {
		known, _ = memo.LoadOrStore(question, answer())
	}
	return known.(Answer)
}

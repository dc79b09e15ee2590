package cancelfix

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// Registrar returns how code at a position registers a cleanup with its scope.
func Registrar(pass *analysis.Pass, fix *edit.Fix, at token.Pos, scope *testexec.Scope) (string, bool) {
	if scope.Ginkgo {
		return fix.Imported(at, model.Ginkgo+"/v2", "DeferCleanup")
	}
	if t := edit.TestAt(pass, at); t != nil && !scope.Suite {
		return t.Name() + ".Cleanup", true
	}
	return "", false
}

// CheckedStop returns a statement that makes a call and fails the test on its error, in the way
// that the code at a position can.
func CheckedStop(pass *analysis.Pass, fix *edit.Fix, at token.Pos, call string) string {
	complain := "panic"
	if t := edit.TestAt(pass, at); t != nil {
		complain = t.Name() + ".Error"
	} else if expect, ok := fix.Imported(at, model.Gomega, "Expect"); ok && !edit.InTestMain(pass, at) {
		if succeed, ok := fix.Imported(at, model.Gomega, "Succeed"); ok {
			return fmt.Sprintf("%s(%s).To(%s())", expect, call, succeed)
		}
	}
	return fmt.Sprintf("if err := %s; err != nil {\n\t%s(err)\n}", call, complain)
}

package cancelfix

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/naming"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/teardown"
)

// Registrar returns how code at a position registers a cleanup with its scope.
func Registrar(pass *analysis.Pass, fix *rewrite.Fix, at token.Pos, scope *teardown.Scope) (string, bool) {
	if scope.Ginkgo {
		return fix.Imported(at, kube.Ginkgo+"/v2", "DeferCleanup")
	}
	if t := naming.Test(pass, at); t != nil && !scope.Suite {
		return t.Name() + ".Cleanup", true
	}
	return "", false
}

// CheckedStop returns a statement that makes a call and fails the test on its error, in the way
// that the code at a position can.
func CheckedStop(pass *analysis.Pass, fix *rewrite.Fix, at token.Pos, call string) string {
	complain := "panic"
	if t := naming.Test(pass, at); t != nil {
		complain = t.Name() + ".Error"
	} else if expect, ok := fix.Imported(at, kube.Gomega, "Expect"); ok && !naming.InTestMain(pass, at) {
		if succeed, ok := fix.Imported(at, kube.Gomega, "Succeed"); ok {
			return fmt.Sprintf("%s(%s).To(%s())", expect, call, succeed)
		}
	}
	return fmt.Sprintf("if err := %s; err != nil {\n\t%s(err)\n}", call, complain)
}

package deletion

import (
	"go/token"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// binary returns what is known of x op y.
func (m *machine) binary(op token.Token, x, y *value) *value {
	switch op {
	case token.EQL:
		return m.equal(x, y)
	case token.NEQ:
		return m.not(m.equal(x, y))
	case token.LSS:
		return m.less(x, y)
	case token.GTR:
		return m.less(y, x)
	case token.GEQ:
		return m.not(m.less(x, y))
	case token.LEQ:
		return m.not(m.less(y, x))
	case token.ADD:
		return m.sum(x, y)
	}
	return m.derived(x, y)
}

func (m *machine) not(v *value) *value {
	if v.is(truth, zero) {
		return m.boolean(v.is(zero))
	}
	return v
}

func (m *machine) equal(x, y *value) *value {
	if y.is(finalizerName, finalizerCount, finalizers) || isZero(x) {
		x, y = y, x
	}
	switch {
	case x.is(unsure), y.is(unsure):
		return m.unsure
	case x.is(finalizerName):
		return m.contains(x.part(0), y)
	case x.is(finalizers, finalizerCount):
		if isZero(y) && x.part(0).has(isSubject) && len(x.part(0).parts) == 0 && m.scenario.Deleting {
			return m.zero // something holds it, or it would be gone
		}
		return nil
	case isZero(y) && (isZero(x) || isSet(x)):
		return m.boolean(isZero(x))
	case x.is(truth, number, text) && y.is(x.kind):
		return m.boolean(x == y)
	case x.is(failure) && y.is(failure):
		return m.matches(x, y)
	case x.is(box) && y.is(box) && x.text != y.text:
		return m.zero
	case x.is(box) && y.is(box):
		return m.equal(x.part(0), y.part(0))
	case x.is(box, record) && y.is(anything), y.is(box, record) && x.is(anything):
		return m.unsure // a result of the project's own may be compared with a variable that holds one
	}
	return m.derived(x, y)
}

// matches is errors.Is.
func (m *machine) matches(err, target *value) *value {
	switch {
	case isZero(err):
		return m.zero
	case !err.is(failure), !target.is(failure):
		return m.derived(err)
	case err.n == anyCause:
		return nil
	}
	return m.boolean(err.text != "" && err.text == target.text)
}

// less returns x < y. The subject's list of finalizers is ranged over as if it had one element.
func (m *machine) less(x, y *value) *value {
	switch {
	case y.is(finalizerCount) && x.is(zero, positive):
		return m.boolean(x.is(zero))
	case x.is(finalizerCount), y.is(finalizerCount):
		return nil
	case x.is(zero, number) && y.is(zero, number):
		return m.boolean(x.n < y.n)
	case x.is(zero, number) && x.n <= 0 && y.is(positive):
		return m.truth
	case x.is(positive) && y.is(zero, number) && y.n <= 1:
		return m.zero
	}
	return m.derived(x, y)
}

// sum counts no further than "more than none", so that loops end, unless it may be the index of a table.
func (m *machine) sum(x, y *value) *value {
	switch {
	case x.is(zero, number) && y.is(zero, number) && y.n >= 0 && (x.n+y.n <= 0 ||
		slices.ContainsFunc(m.liveAt(m.PC), func(v *value) bool { return v.is(table) && x.n+y.n <= int64(len(v.parts)) })):
		return m.integer(x.n + y.n)
	case x.is(zero, number, positive) && y.is(zero, number, positive) && x.n >= 0 && y.n >= 0:
		return m.of(positive)
	}
	return m.derived(x, y)
}

func (m *machine) length(v *value) *value {
	switch {
	case v.is(zero), v.is(items) && m.objectAt(v.part(0)).has(isEmpty):
		return m.zero
	case v.is(table):
		return m.integer(int64(len(v.parts)))
	case v.is(list, text):
		return m.of(positive)
	case v.is(finalizers) && v.part(0).has(isSubject):
		return m.of(finalizerCount, v.part(0))
	case v.is(finalizers):
		return nil
	}
	return m.derived(v)
}

// onError returns the result of a library's function on errors.
func (m *machine) onError(callee *flatir.Callee, role model.Effect, args []*value) *value {
	var err *value
	unknown := false
	for _, arg := range args {
		arg.holds(func(v *value) bool {
			if err == nil && v.is(failure, unsure) || v.is(box) && err == nil && role != model.Formats {
				err = v
			}
			return false
		})
		unknown = unknown || arg == nil && len(args) == 1
	}
	switch {
	case role == model.Formats && callee.Name.Under(model.APIErrors):
		return m.failure(anyCause)
	case role == model.Formats && (!err.is(failure) || args[0].is(text) && !strings.Contains(args[0].text, "%w")):
		return m.failure(otherCause)
	case err.is(unsure), unknown && role != model.Formats:
		return err
	case err == nil:
		return m.zero
	}
	switch role {
	case model.TestsNotFound, model.TestsOtherKind:
		if !err.is(failure) || err.n == anyCause {
			return nil
		}
		return m.boolean(err.n == notFound && role == model.TestsNotFound)
	case model.DropsNotFound:
		if err.n == notFound {
			return m.zero
		}
	case model.Aggregates:
		return m.failure(otherCause)
	}
	return err
}

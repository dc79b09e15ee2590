package ruletest

import (
	"go/format"
	"math/rand/v2"
	"strings"
)

// A part is code with a hole, written @, for the parts within it.
type part string

func (p part) around(inner part) part { return part(strings.Replace(string(p), "@", string(inner), 1)) }

// The parts of a composed reconciler. FAIL(err) and PASS stand for the results of the function's
// returns, and LEAVE for the release of what it holds.
var (
	// The ways to lose the error of deleting key.
	losses = []part{
		`_ = r.Delete(ctx, key)`,
		`r.Delete(ctx, key)`,
		"if err := r.Delete(ctx, key); err != nil {\nslog.Debug(`lost`, `err`, err)\n}",
		"if err := r.Delete(ctx, key); client.IgnoreNotFound(err) != nil {\nslog.Debug(`lost`, `err`, err)\n}",
		"if r.Delete(ctx, key) != nil {\nslog.Debug(`lost`)\n} else {\nslog.Debug(`deleted`)\n}",
		"deleteErr := r.Delete(ctx, key)\nif deleteErr != nil && r.Verbose {\nslog.Debug(`lost`)\n}",
		"switch err := r.Delete(ctx, key); {\ncase err == nil:\ndefault:\nslog.Debug(`lost`, `err`, err)\n}",
	}
	lossInLoop part = "if err := r.Delete(ctx, key); err != nil {\nslog.Debug(`lost`, `err`, err)\ncontinue\n}\nslog.Debug(`deleted`)"

	single part = "key := secret(`key`)\n@"
	loops       = []part{
		"for _, name := range []string{`key`, `next`} {\nkey := secret(name)\n@\n}",
		"for key := range slices.Values([]*corev1.Secret{secret(`key`), secret(`next`)}) {\n@\n}",
	}

	// What is taken, and how it is given back.
	holds = [][2]part{
		{"", ""},
		{"r.Mutex.Lock()", "r.Mutex.Unlock()"},
		{"r.Mutex.Lock()\ndefer r.Mutex.Unlock()", ""},
		{"r.Slots <- struct{}{}", "<-r.Slots"},
		{"r.Running++", "r.Running--"},
		{"r.Keys.Take(app.Name)", "r.Keys.Give(app.Name)"},
		{"giveBack := r.Hold()", "giveBack()"},
		{"_, _ = r.Audit.WriteString(`deleting`)", "_ = r.Audit.Flush()"},
	}

	// The steps around the delete. Most reconcilers have none on one side.
	earlier = []part{
		"@", "@", "@", "@",
		"if app.Data[`once`] == `` {\nreturn PASS\n}\ndelete(app.Data, `once`)\nif err := r.Update(ctx, app); err != nil {\nreturn FAIL(err)\n}\n@",
		"if r.Seen[app.Name] {\nreturn PASS\n}\nr.Seen[app.Name] = true\n@",
		"if err := r.Create(ctx, secret(`made`)); client.IgnoreAlreadyExists(err) != nil {\nreturn FAIL(err)\n}\n@",
		"defer func() {\ncontrollerutil.RemoveFinalizer(app, composed.Finalizer)\n_ = r.Update(ctx, app)\n}()\n@",
	}
	later = []part{
		"", "",
		"if err := r.Delete(ctx, secret(`other`)); client.IgnoreNotFound(err) != nil {\nLEAVE\nreturn FAIL(err)\n}",
		"if err := r.Create(ctx, secret(`work`)); client.IgnoreAlreadyExists(err) != nil {\nLEAVE\nreturn FAIL(err)\n}",
		removal, removal,
	}
	removal part = "controllerutil.RemoveFinalizer(app, composed.Finalizer)\nif err := r.Update(ctx, app); err != nil {\nLEAVE\nreturn FAIL(err)\n}"
)

// A helper is the function that holds the delete, and the way in which Reconcile calls it.
type helper struct {
	results, pass, fail string
	call                part
}

var helpers = []helper{
	{"(ctrl.Result, error)", "ctrl.Result{}, nil", "ctrl.Result{}, err", "return r.step(ctx, app)"},
	{"error", "nil", "err", "return ctrl.Result{}, r.step(ctx, app)"},
	{"error", "nil", "err", "if err := r.step(ctx, app); err != nil {\nreturn ctrl.Result{}, err\n}\n" +
		"return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, secret(`real`)))"},
	{"(*summary, error)", "&summary{}, nil", "&summary{}, err", "out, err := r.step(ctx, app)\nslog.Debug(out.text)\nreturn ctrl.Result{}, err"},
	{"(*summary, error)", "&summary{}, nil", "nil, err",
		"out, err := r.step(ctx, app)\nif err != nil {\nreturn ctrl.Result{}, err\n}\nslog.Debug(out.text)\nreturn ctrl.Result{}, nil"},
	{"(bool, error)", "true, nil", "true, err",
		"handled, err := r.step(ctx, app)\nif !handled {\n_ = r.Create(ctx, secret(`unwanted`))\n}\nreturn ctrl.Result{}, err"},
}

const composedFile = `package after

import (
	"context"
	"log/slog"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/internal/composed"
)

var _, _, _ = slog.Debug, slices.Values[[]int], controllerutil.RemoveFinalizer

type NAME struct{ *composed.World }

func NewNAME(w *composed.World) ctrl.Reconciler { return &NAME{w} }

func (r *NAME) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	CALL
}

func (r *NAME) step(ctx context.Context, app *corev1.ConfigMap) RESULTS {
	BODY
	return PASS
}
`

func anyOf[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// compose returns the file of one reconciler.
func compose(name string, random *rand.Rand) string {
	hold, next, h := anyOf(random, holds), anyOf(random, later), anyOf(random, helpers)
	held := hold[0] + "\n@\n" + hold[1]
	loss, objects := anyOf(random, losses), single
	if random.IntN(3) == 0 {
		objects = anyOf(random, loops)
		if random.IntN(3) == 0 && hold[1] == "" {
			loss = lossInLoop
		}
	}
	var body part
	leave := ""
	switch extent := random.IntN(3); {
	case extent == 0 && hold[1] != "": // for each delete
		body = objects.around(held.around(loss)) + "\n" + next
	case extent == 1: // for all of them
		body = held.around(objects.around(loss)) + "\n" + next
	default: // to the end
		body, leave = held.around(objects.around(loss)+"\n"+next), string(hold[1])
	}
	text := strings.NewReplacer("CALL", string(h.call), "RESULTS", h.results, "BODY", string(anyOf(random, earlier).around(body))).Replace(composedFile)
	source, err := format.Source([]byte(strings.NewReplacer("NAME", name, "PASS", h.pass, "FAIL(err)", h.fail, "LEAVE", leave).Replace(text)))
	if err != nil {
		panic(err)
	}
	return string(source)
}

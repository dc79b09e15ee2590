package deletion

import (
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// request executes a call of the API server or of a lister.
func (c call) request() {
	switch verb := c.Callee.Verb; {
	case verb == model.Get:
		c.read()
	case verb == model.List:
		c.list()
	case model.Deleting.Has(verb):
		o := c.objectAt(c.object())
		c.note(Step{Kind: Deletes, Subject: o.has(isSubject), Found: o.has(isFound), Type: typeOf(o)})
		c.either(func() []*value { return nil })
	default:
		mutate := c.argument(closure)
		if verb == model.Create && c.callBack(mutate) {
			return
		}
		c.write(c.object())
	}
}

func typeOf(o *value) model.Symbol {
	if o == nil {
		return ""
	}
	return model.Symbol(o.text)
}

// object returns the first argument that points to an API object, or nil.
func (c call) object() *value {
	for _, arg := range c.args {
		if c.objectAt(arg) != nil {
			return arg
		}
	}
	return nil
}

func (c call) argument(k kind) *value {
	if i := slices.IndexFunc(c.args, func(arg *value) bool { return arg.is(k) }); i >= 0 {
		return c.args[i]
	}
	return nil
}

// target returns the object that a read fills: its argument, or a new one for its result.
func (c call) target() *value {
	if results := c.Callee.Results; len(results) == 2 {
		return c.allocate(1, c.newObject(results[0].Name, false), 0)
	}
	return c.object()
}

// keyHas reports whether a read's key has a member of the request's.
func (c call) keyHas(which flatir.Member) bool {
	return slices.ContainsFunc(c.args, func(arg *value) bool {
		if which == flatir.Name && arg.is(record) && len(arg.parts) == 2 && arg.part(0).is(text) {
			return false // the same name, in a fixed namespace
		}
		return arg.is(key, record) && arg.holds(func(v *value) bool { return v.is(key) && (v.n == 0 || v.n == int64(which)) })
	})
}

// read executes a Get. The first by the request's key finds the subject.
func (c call) read() {
	p := c.target()
	o, reader := c.objectAt(p), c.argument(client)
	var role flags
	switch {
	case o == nil || !c.keyHas(flatir.Name):
		if o.has(isSubject) {
			role = isSubject
		}
	case c.subject == nil, o.has(isSubject):
		role = isSubject
	case o.text != c.subjectType():
	case mayDiffer(reader, c.subject.part(1)):
		role = isTwin
	default:
		role = isSubject
	}
	first := role == isSubject && c.subject == nil
	c.note(Step{Kind: Reads, Subject: role == isSubject, Type: typeOf(o), Nearby: c.keyHas(flatir.Namespace)})
	c.fork(Plainly, func() {
		if first {
			c.subject = c.of(tuple, c.make(shape{kind: object, text: o.text}), reader)
		}
		c.reply(p, role)
		c.finish(c.zero, p)
	})
	if first {
		return // without its subject, a pass is of no scenario
	}
	c.fork(WhenAbsent, func() { c.finish(c.failure(notFound), c.zero) })
	c.fork(OnFailure, func() { c.finish(c.failure(otherCause), c.zero) })
}

// mayDiffer reports whether two clients may be of two clusters. Fields of two structs are taken to hold the same.
func mayDiffer(a, b *value) bool {
	if a == nil || b == nil || a == b {
		return false
	}
	return a.text == "" || b.text == "" || model.Symbol(a.text).Owner() == model.Symbol(b.text).Owner()
}

// list executes a List, which finds some objects, finds none, or fails.
func (c call) list() {
	target := c.target()
	element := strings.TrimSuffix(string(typeOf(c.objectAt(target))), "List")
	c.note(Step{Kind: Lists, Type: typeOf(c.objectAt(target))})
	succeed := func(size flags) {
		p := target
		if o := c.objectAt(p); o != nil { // from here on it stands for its elements
			c.put(p, c.make(shape{kind: object, flags: o.flags, text: element}))
		}
		if c.reply(p, size); c.Callee.Results[0].Class != flatir.Object {
			p = nil
		}
		c.finish(c.zero, p)
	}
	c.fork(Plainly, func() { succeed(0) })
	if c.holdsSubject() {
		c.fork(Plainly, func() { succeed(isEmpty) })
	}
	c.fork(OnFailure, func() { c.finish(c.failure(otherCause), c.zero) })
}

// write executes a create, an update or a patch of the object at p.
func (c call) write(p *value) {
	o, verb := c.objectAt(p), c.Callee.Verb
	step := Step{Kind: Updates, Subject: c.mayBeSubject(o), Type: typeOf(o)}
	if result := c.Callee.Results[0]; o == nil && result.Name != "" && c.subject != nil {
		step.Subject, step.Type = string(result.Name) == c.subjectType(), result.Name
	}
	stores := c.unstored(o)
	if diff := c.argument(patch); diff != nil && c.objectAt(diff.part(0)) != nil {
		sent := without(stores, c.objectAt(diff.part(0)).parts...)
		step.InBase, stores = c.editsOf(without(stores, sent...)), sent
	}
	switch {
	case verb == model.UpdateStatus && model.IsCustomKind(step.Type):
		step.Kind, stores = WritesStatus, nil
	case verb == model.UpdateStatus:
		step.Kind = WritesStatus
	case verb == model.Create && !o.has(isSubject):
		step.Kind, step.Subject = Creates, false
	}
	if o == nil {
		c.escape(c.args...)
	}
	step.Edits = c.editsOf(stores)
	c.note(step)
	c.either(func() []*value {
		if o.has(isSubject) {
			c.stored = c.of(tuple, slices.Concat(c.stored.parts, stores)...)
		}
		c.remade = c.remade || step.Makes() && c.scenario.Deleting && !c.holdsSubject()
		if o == nil {
			return nil
		}
		if len(c.Callee.Results) == 2 && c.Callee.Results[0].Class == flatir.Object {
			p = c.allocate(1, o, 0)
		}
		if c.Callee.Name.Under(model.Client) || len(c.Callee.Results) == 2 || c.Callee.Virtual { // a patch helper keeps the edits
			c.reply(p, 0)
		}
		return []*value{p}
	})
}

// onObject executes a library call that the model describes, and reports whether it could.
func (c call) onObject() (result *value, ok bool) {
	if len(c.args) == 0 {
		return nil, false
	}
	first, o := c.args[0], c.objectAt(c.args[0])
	switch c.Callee.Role {
	case model.GetsField:
		if which := flatir.MemberOf(c.Callee.Name.Name()); which != flatir.OtherMember {
			return c.member(first, o, which), o != nil || !c.Callee.Own
		}
		return first, o != nil
	case model.TestsZero:
		return c.equal(c.load(first), c.zero), first.is(zero, timestamp, unsure)
	case model.TestsDeleted:
		return c.not(c.equal(c.member(first, o, flatir.Timestamp), c.zero)), true
	case model.CopiesObject:
		if o == nil {
			return first, first.is(timestamp, lastKnown, zero)
		}
		return c.allocate(0, c.flagged(o, 0, isShared), 0), true
	case model.CopiesInto:
		if ok = o != nil && len(c.args) == 2; ok {
			c.store(c.args[1], o)
		}
	case model.KeysObject:
		if o.has(isSubject) {
			return c.of(key), true
		}
		return nil, true
	case model.SplitsKey:
		return c.of(tuple, c.make(shape{kind: key, n: int64(flatir.Namespace)}), c.make(shape{kind: key, n: int64(flatir.Name)}), c.zero), true
	case model.ParsesKey:
		return c.of(tuple, c.of(key), c.zero), true
	case model.DiffsAgainst:
		return c.of(patch, first), true
	case model.SetsOwner:
		if o.has(isSubject) {
			c.note(Step{Kind: Owns})
		}
	case model.NeedsMetadata, model.TakesTombstone:
		return c.metadata(first), true
	case model.MatchesError:
		return c.matches(first, c.args[1]), true
	case model.ExtractsError:
		if c.forget(nil, c.args[1:]...); len(c.Callee.Results) == 1 && (first.is(zero) || first.is(failure) && first.n == otherCause && first.text == "") {
			return c.zero, true
		}
		return c.derived(first), true
	}
	return nil, ok
}

// metadata returns the results of meta.Accessor, or of a function that makes a key.
func (c call) metadata(v *value) *value {
	switch {
	case v.is(tombstone) && c.Callee.Role == model.TakesTombstone:
		v = c.unwrap()
	case v.is(tombstone):
		c.note(Step{Kind: Rejects})
		if c.Callee.Results[0].Class == flatir.Object {
			return c.of(tuple, c.of(unasserted), c.failure(otherCause))
		}
		return c.of(tuple, c.zero, c.failure(otherCause))
	case v.is(unasserted):
		c.note(Step{Kind: Panics})
	}
	if c.Callee.Results[0].Class != flatir.Object {
		v = nil
	}
	return c.of(tuple, v, c.zero)
}

package model

import "iter"

// An Effect is one thing that a call does. A call may have several: a framework's wrapper can
// start an environment, run a manager and return the signal context.
type Effect uint8

// The effects, by topic. Where one concerns an argument, that is the one of the fitting type
// (the context, the error, the function), unless the row names another: see ArgOf.
const (
	None Effect = iota

	// Contexts and stop channels.
	RootContext   // makes a context that nothing ends
	DetachContext // with RootContext: on purpose, from its argument
	WrapContext   // makes one that ends when its argument does
	CancelContext // makes a child and its cancel
	ExpireContext // makes a child with a deadline, and its cancel
	GroupContext  // makes a group, and a child that ends when a member fails
	SignalContext // returns the context that SIGTERM ends, and panics when it runs a second time
	NotifyContext // makes a child that the signals among its arguments end
	DoneChannel   // returns the channel that closes with its receiver
	AskContext    // tells whether a context has ended
	CloseChannel  // the built-in close

	// The process.
	NotifySignals // sends the signals among its arguments to a channel
	TrapSignals   // handles SIGTERM in a way of its own
	SendSignal    // may end the signal context
	Exit          // never returns: ends the process without deferred calls

	// What runs until its context or stop channel ends.
	NewManager     // builds a manager or cluster
	RunManager     // runs a manager or cluster
	RunElection    // runs a leader election
	RunInformer    // runs a cache, informer or library controller
	StartInformers // starts a factory's informers and returns
	RunLoop        // calls a function again and again
	RunForever     // as RunLoop, but takes no context
	Serves         // accepts connections until its server is shut down
	MakeRunnable   // not a call: a conversion to manager.Runnable
	AddWatch       // gives a manager a controller or an index

	// Clients and queues.
	NewClient // builds a client from a rest.Config
	NewCache  // builds a controller-runtime cache
	NewQueue
	TakeWork // takes the next item off a workqueue
	ShutDownQueue

	// Functions as arguments.
	CallNow    // calls its function before it returns
	CallAgain  // as CallNow, and again until it succeeds
	CallOnce   // as CallNow, but only the first time
	CallAsync  // calls its function in a goroutine of its receiver's group
	WrapFunc   // returns a function that calls its argument
	AwaitGroup // waits for its receiver's goroutines
	LeaveGroup // tells its receiver that a goroutine has ended

	// Tests.
	NewEnvtest   // with StartEnvtest: makes the environment that it starts, and returns it
	RunUntilStop // runs its receiver's manager, which the receiver's Stop cancels first
	StartEnvtest
	StopEnvtest
	StopServers // stops an environment's servers behind its back
	RunTests
	RunSubtest
	RunTestifySuite
	MarkParallel
	TestContext
	AddCleanup // testing's Cleanup
	GinkgoT
	DeferCleanup
	RunSpecs
	SpecContainer
	SpecLeaf
	SpecTable // with one of those two: its body runs once for each entry
	TableEntry
	PendingSpec // a container, spec, table or entry that never runs
	SpecHook    // the symbol's name tells which

	endOfLifecycle

	CallLater // calls its function at some time, and its caller does not wait
	AddsActor // gives a group a function to run, and one to call when the first of the group has returned
	Abort     // never returns: ends the goroutine or the test, and runs deferred calls
	Logs      // prints its arguments, and keeps nothing
	Records   // tells people by an event, a metric or a trace, and changes nothing

	// HTTP, gRPC and watches.
	SendsHTTP    // sends a request, and waits for the response
	NewRequest   // makes an HTTP request, on its context if it takes one
	DrainsServer // stops a server, and waits for the requests in flight
	ClosesServer // stops a server at once
	ServerClosed // not a call: the error with which an HTTP server that was stopped returns
	CallsRPC     // a request of a gRPC client
	OpensWatch   // returns a watch, which holds a connection and a goroutine until its Stop

	// Entry points, with MakeRunnable. On a type: a function or method that is converted to it is one.
	// On a function or field: so is a function that it is given.
	Reconciles    // runs for each object that changes
	Finalizes     // with Reconciles: its success removes the object's finalizer
	HandlesEvents // an event handler or predicate

	ImportsKubernetes // not a call: a package imports client-go or controller-runtime

	// What a goroutine may block on.
	Listens       // opens a socket that outlives its context
	ReadsSocket   // accepts or reads, and fails at once when its receiver is closed
	ClosesSocket  // closes its receiver
	TellsElection // returns the channel that closes when the manager leads
	ForwardsWatch // wraps a watch in a goroutine whose send its Stop does not end

	// Waits. A call has at most one.
	Sleeps            // for its argument
	Times             // not at all: it returns a timer, a ticker or their channel
	Polls             // and takes no context
	BacksOff          // by its first argument, and takes no context
	RetriesErrors     // as BacksOff, but most often for a moment only
	BacksOffBy        // a policy or options that may carry a context
	PollsUntilDone    // of a context or stop channel
	PollsUntilTimeout // or until a context is done

	// The making of a rest.Config. A call has at most one.
	LoadsConfig    // gives a config with no Timeout, from the process's surroundings
	ParsesConfig   // gives a config with no Timeout, a loader or a kubeconfig, from bytes
	MakesLoader    // gives a loader, which applies the overrides among its arguments
	AsksLoader     // gives its receiver's config
	AsksGetter     // gives a config with no Timeout, from the kubeconfig that its function returns
	CopiesConfig   // gives a copy of its argument, Timeout included
	ReturnsConfig  // gives its argument
	ManagersConfig // gives the config that its receiver was built from

	// Requests to the API server. A call has at most one.
	Get
	List
	Create
	Update // a patch too
	UpdateStatus
	Delete
	DeleteMany
	Evict

	// Errors. A call has at most one.
	TestsNotFound  // is true of NotFound alone
	TestsOtherKind // is true of one other kind of API error
	DropsNotFound  // returns its argument, or nil for NotFound
	Wraps          // returns nil for nil, and else an error in which errors.As finds the argument
	Aggregates     // like Wraps, but errors.As does not look inside
	Formats        // always returns an error, which wraps the arguments of %w
	AppendsInto    // wraps its second argument into what the first points to, and tells whether that is an error
	PanicsOnError  // and does nothing for nil

	DeletesOutside // deletes something by a call whose not-found error is unknown

	StopsRetries // a reconcile that returns the result is not run again
	BeginsExit   // returns an event that ends the process or panics once it is sent

	// What a call does to the program's own state.
	Mutates        // changes something that outlives it, other than by a request
	SetsStatus     // changes an object's status in memory
	CallsOut       // runs code out of view that can fail, such as an SDK's
	IgnoresContext // runs code out of view that may act on the world, and gives it no context
	Acquires       // takes a lock or a slot, or counts up
	Releases       // gives one back, counts down, or flushes
	Synchronizes   // waits, or ends a wait, and keeps no record

	// Finalizers. A call has at most one.
	AddsFinalizer
	RemovesFinalizer
	TestsFinalizer
	FiltersList // returns a list or set with fewer members, or takes some out of its receiver

	effectCount
)

// Effects is a set of effects.
type Effects [(effectCount + 63) / 64]uint64

// Lifecycle holds the effects that start, stop or order something. A call with one of them is
// understood by the analyses of values; what any other library call is given has left their view.
var Lifecycle = between(RootContext, endOfLifecycle)

// SetOf makes a set.
func SetOf(effects ...Effect) Effects {
	var set Effects
	for _, e := range effects {
		set[e/64] |= 1 << (e % 64)
	}
	return set
}

func between(first, last Effect) Effects {
	var set Effects
	for e := first; e <= last; e++ {
		set = set.With(SetOf(e))
	}
	return set
}

// Has reports whether one of the effects is in the set.
func (set Effects) Has(effects ...Effect) bool { return set.Meets(SetOf(effects...)) }

// Meets reports whether the sets have an effect in common.
func (set Effects) Meets(other Effects) bool {
	for i := range set {
		if set[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

// With returns the union.
func (set Effects) With(other Effects) Effects {
	for i := range set {
		set[i] |= other[i]
	}
	return set
}

// All yields the effects in the order of their declaration.
func (set Effects) All() iter.Seq[Effect] {
	return func(yield func(Effect) bool) {
		for e := range effectCount {
			if set.Has(e) && !yield(e) {
				return
			}
		}
	}
}

// Waiting returns the way in which a call waits, or None.
func (set Effects) Waiting() Effect { return set.among(Sleeps, PollsUntilTimeout) }

// OnConfig returns what a call does in the making of a rest.Config, or None.
func (set Effects) OnConfig() Effect { return set.among(LoadsConfig, ManagersConfig) }

// Verb returns the request that a call makes, or None.
func (set Effects) Verb() Effect { return set.among(Get, Evict) }

// OnError returns what a call does with the errors that it is given, or None.
func (set Effects) OnError() Effect { return set.among(TestsNotFound, PanicsOnError) }

func (set Effects) among(first, last Effect) Effect {
	for e := first; e <= last; e++ {
		if set[e/64]&(1<<(e%64)) != 0 {
			return e
		}
	}
	return None
}

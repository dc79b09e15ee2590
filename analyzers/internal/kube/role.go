package kube

import (
	"go/token"
	"go/types"
	"slices"
	"sync"
)

// A Role is what a library call means to the analyses of values and lifetimes.
type Role uint8

// The roles. Roles holds them as bits, so there can be 64.
const (
	NoRole Role = iota

	RootContext    // makes a context that nothing ends
	WrapContext    // makes one that ends when its argument does
	CancelContext  // makes a child and its cancel
	ExpireContext  // makes a child with a deadline, and its cancel
	GroupContext   // makes a group, and a child that ends when a member fails
	SignalContext  // SetupSignalHandler
	SendSignal     // may end that context
	NotifyContext  // signal.NotifyContext
	DoneChannel    // returns the channel that closes with its receiver
	CloseChannel   // the built-in close
	NewManager     // builds a manager or cluster
	RunManager     // runs a manager or cluster until its context ends
	RunInformer    // runs a cache, informer or library controller until its context ends
	StartInformers // starts a factory's informers and returns
	RunLoop        // calls a function again and again until its context ends
	RunForever     // wait.Forever
	MakeRunnable   // not a call: a conversion to manager.Runnable
	ShutDownQueue
	AddWatch // gives a manager a controller or an index
	StartEnvtest
	StopEnvtest
	StopServers // stops an environment's servers behind its back

	NewClient // builds a client from a rest.Config
	NewCache  // builds a controller-runtime cache
	NewQueue

	NotifySignals // signal.Notify
	TrapSignals   // another library's SetupSignalHandler

	CallNow    // calls its function arguments before it returns
	CallAgain  // as CallNow, and again until they succeed
	CallOnce   // sync.Once.Do
	CallAsync  // calls its function argument in a goroutine
	WrapFunc   // returns a function that calls its argument
	AwaitGroup // waits for goroutines
	LeaveGroup // tells a group that a goroutine has ended
	Exit       // ends the process without deferred calls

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
	SpecHook // the symbol's name tells which

	roleCount
)

// Roles is a set of roles.
type Roles uint64

const _ = Roles(1) << (roleCount - 1) // does not compile if there are too many

// RolesOf makes a set.
func RolesOf(roles ...Role) Roles {
	var set Roles
	for _, role := range roles {
		set |= 1 << role
	}
	return set
}

// Has reports whether the role is in the set.
func (set Roles) Has(role Role) bool { return set&(1<<role) != 0 }

// An entry gives one meaning to members of a package or type.
type entry[Meaning any] struct {
	meaning Meaning
	owner   Symbol
	members []string
}

type row = entry[Role]

var roles = index(contextRows, runnerRows, callbackRows, testingRows, clientRows, signalRows)

// shapes recognise calls that no list can name, such as those of generated code.
var shapes = []func(Symbol, *types.Signature) Role{loggerContext, informerFactory, ginkgoNode, retryHelper, clientset, queueConstructor, signalHandler}

func index[Meaning any](tables ...[]entry[Meaning]) map[Symbol]Meaning {
	bySymbol := map[Symbol]Meaning{}
	for _, r := range slices.Concat(tables...) {
		for _, member := range r.members {
			bySymbol[r.owner+"."+Symbol(member)] = r.meaning
		}
	}
	return bySymbol
}

// ListedRole returns the role that a row gives to the symbol.
func ListedRole(s Symbol) Role { return roles[s] }

// IsListed reports whether a row names the symbol.
func IsListed(s Symbol) bool { return roles[s] != NoRole || configCalls[s] != NoConfigCall }

var rolesByName = sync.OnceValue(func() map[string]Roles {
	byName := map[string]Roles{}
	for symbol, role := range roles {
		if token.IsExported(symbol.Owner().Name()) {
			byName[symbol.Name()] |= RolesOf(role)
		}
	}
	return byName
})

// RolesOfMethod returns the roles of the listed methods that have the bare name.
func RolesOfMethod(name string) Roles { return rolesByName()[name] }

// RoleOf returns the role of a function, a method, or a variable that holds a function.
func RoleOf(obj types.Object) Role {
	symbol := SymbolOf(obj)
	if role := roles[symbol]; role != NoRole {
		return role
	}
	if EndingOf(symbol) == Exits {
		return Exit
	}
	if signature, ok := obj.Type().Underlying().(*types.Signature); ok {
		for _, shape := range shapes {
			if role := shape(symbol, signature); role != NoRole {
				return role
			}
		}
	}
	return NoRole
}

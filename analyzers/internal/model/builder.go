package model

// A BuilderCall is what a method of controller-runtime's controller builder does about events.
type BuilderCall uint8

// The builder calls.
const (
	OtherBuilderCall BuilderCall = iota // it may add events of any kind
	AddsNoEvents
	WatchesSubject
	WatchesOwned
	WatchesKind
	CompletesController // with the reconciler that it is given, and so that no watch can be added later
)

var builderCalls = map[string]BuilderCall{
	"For": WatchesSubject, "Owns": WatchesOwned, "Watches": WatchesKind, "WatchesMetadata": WatchesKind, "Complete": CompletesController,
	"Named": AddsNoEvents, "WithOptions": AddsNoEvents, "WithEventFilter": AddsNoEvents, "WithLogConstructor": AddsNoEvents,
}

// IsBuilder reports whether t is the type of that builder.
func IsBuilder(t Symbol) bool {
	return t == Runtime+"/pkg/builder.Builder" || t == Runtime+"/pkg/builder.TypedBuilder"
}

// BuilderCallOf tells what a function does about events, if it is one of the builder's methods.
func BuilderCallOf(s Symbol) BuilderCall {
	if !IsBuilder(s.Owner()) {
		return OtherBuilderCall
	}
	return builderCalls[s.Name()]
}

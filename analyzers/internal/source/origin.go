package source

// An Origin is the line of the user's code on which a defect lies, in a form that can travel in a fact.
type Origin struct {
	Package string // the import path
	Func    string // for a message, as "lib.Run"
	File    string // absolute
	Line    int
}

// Package testexec answers in what order a package's tests start managers, cancel them and stop envtest.
//
// It executes the test binary abstractly, on mir: initializers, TestMain, tests, Ginkgo's nodes and
// testify's suites, with their defers and cleanups in the order that these run them. The result is a
// [Timeline]. Only a slice of the functions runs: those that start, cancel or stop something, and
// those that supply the values for it. Each allocation makes an abstract object of its own, so two
// values of one type stay apart; a field of an object that is not known is a summary of that field in
// all objects. A harness, which has no tests, runs as its callers might use it.
//
// It follows the path on which no call fails, takes both sides of any other branch, and counts what
// may be cancelled as cancelled. That makes it miss defects rather than invent them, with these
// exceptions, where it is unsound:
//   - A loop's body runs once, a table's twice, and recursion is unrolled twice.
//   - A goroutine runs at once, up to where it blocks, and a parallel test in its turn.
//   - Tests and specs run in the order of the source, all of them: Ginkgo's shuffling, focus and labels are ignored.
//   - Two branches on one condition are taken apart, unless that is a constant or a nil check.
//   - What is in a map, a slice or a channel is unknown, and a cancel that goes there counts as called.
package testexec

// Package ordercheck holds the teardown model against Go itself. Its test composes tests at random,
// runs each under the real testing package and Ginkgo, and compares what happened with what the
// command reports and fixes.
package ordercheck

// Package ruletest holds the tests that run the rules over the fixtures in testdata, on the real
// libraries. They share one binary, and each loads only the fixtures that -run selects, with the
// command's own loader. docs/testing.md says how to write a fixture.
package ruletest

package kube

import (
	"go/types"
	"slices"
	"strings"
)

// TestingM is the type of TestMain's parameter.
const TestingM Symbol = "testing.M"

const testifySuite = "github.com/stretchr/testify/suite"

var testingRows = []row{
	{RunTests, TestingM, []string{"Run"}},
	{RunSubtest, "testing.T", []string{"Run"}},
	{RunSubtest, "testing.B", []string{"Run"}},
	{RunSubtest, testifySuite + ".Suite", []string{"Run"}},
	{RunTestifySuite, testifySuite, []string{"Run"}},
	{MarkParallel, "testing.T", []string{"Parallel"}},
	{TestContext, "testing.common", []string{"Context"}},
	{TestContext, "testing.TB", []string{"Context"}},
	{TestContext, Ginkgo + ".GinkgoTInterface", []string{"Context"}},
	{TestContext, Ginkgo + ".GinkgoTBWrapper", []string{"Context"}},
	{AddCleanup, "testing.common", []string{"Cleanup"}},
	{AddCleanup, "testing.TB", []string{"Cleanup"}},
	{AddCleanup, Ginkgo + ".GinkgoTInterface", []string{"Cleanup"}},
	{AddCleanup, Ginkgo + ".GinkgoTBWrapper", []string{"Cleanup"}},
	{GinkgoT, Ginkgo, []string{"GinkgoT", "GinkgoTB"}},
	{DeferCleanup, Ginkgo, []string{"DeferCleanup"}},
	{RunSpecs, Ginkgo, []string{"RunSpecs", "RunSpecsWithDefaultAndCustomReporters", "RunSpecsWithCustomReporters"}},
	{SpecHook, Ginkgo, []string{
		"BeforeSuite", "SynchronizedBeforeSuite", "BeforeAll", "BeforeEach", "JustBeforeEach",
		"JustAfterEach", "AfterEach", "AfterAll", "AfterSuite", "SynchronizedAfterSuite", "ReportAfterSuite",
	}},
}

// ginkgoNode recognises containers and specs, focused ones too.
func ginkgoNode(s Symbol, _ *types.Signature) Role {
	if s.Owner() != Ginkgo {
		return NoRole
	}
	switch strings.TrimPrefix(s.Name(), "F") {
	case "Describe", "Context", "When", "DescribeTableSubtree":
		return SpecContainer
	case "It", "Specify", "DescribeTable":
		return SpecLeaf
	}
	return NoRole
}

// IsTestLibrary reports whether importing the package makes a harness of the importer.
func IsTestLibrary(importPath string) bool {
	return slices.Contains([]string{"testing", Envtest, Gomega}, importPath) || Symbol(importPath+".").Under(Ginkgo)
}

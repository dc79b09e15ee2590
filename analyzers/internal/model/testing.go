package model

import "slices"

// TestingM is the type of TestMain's parameter.
const TestingM Symbol = "testing.M"

const testifySuite = "github.com/stretchr/testify/suite"

var testingRows = []Row{
	row(RunTests, TestingM, "Run"),
	row(RunSubtest, "testing.T", "Run"),
	row(RunSubtest, "testing.B", "Run"),
	row(RunSubtest, testifySuite+".Suite", "Run"),
	row(RunTestifySuite, testifySuite, "Run"),
	row(MarkParallel, "testing.T", "Parallel"),
	row(TestContext, "testing.common", "Context"),
	row(TestContext, "testing.TB", "Context"),
	row(TestContext, Ginkgo+".GinkgoTInterface", "Context"),
	row(TestContext, Ginkgo+".GinkgoTBWrapper", "Context"),
	row(AddCleanup, "testing.common", "Cleanup"),
	row(AddCleanup, "testing.TB", "Cleanup"),
	row(AddCleanup, Ginkgo+".GinkgoTInterface", "Cleanup"),
	row(AddCleanup, Ginkgo+".GinkgoTBWrapper", "Cleanup"),
	row(GinkgoT, Ginkgo, "GinkgoT", "GinkgoTB"),
	row(DeferCleanup, Ginkgo, "DeferCleanup"),
	row(RunSpecs, Ginkgo, "RunSpecs", "RunSpecsWithDefaultAndCustomReporters", "RunSpecsWithCustomReporters"),
	row(SpecContainer, Ginkgo, "Describe", "Context", "When", "DescribeTableSubtree", "FDescribe", "FContext", "FWhen", "FDescribeTableSubtree"),
	row(SpecLeaf, Ginkgo, "It", "Specify", "DescribeTable", "FIt", "FSpecify", "FDescribeTable"),
	row(SpecHook, Ginkgo,
		"BeforeSuite", "SynchronizedBeforeSuite", "BeforeAll", "BeforeEach", "JustBeforeEach",
		"JustAfterEach", "AfterEach", "AfterAll", "AfterSuite", "SynchronizedAfterSuite", "ReportAfterSuite",
	),
}

// IsTestLibrary reports whether importing the package makes a harness of the importer.
func IsTestLibrary(importPath string) bool {
	return slices.Contains([]string{"testing", Envtest, Gomega}, importPath) || Symbol(importPath+".").Under(Ginkgo)
}

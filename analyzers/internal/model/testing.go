package model

import "slices"

// TestingM is the type of TestMain's parameter.
const TestingM Symbol = "testing.M"

// The types of Ginkgo's decorators that change what runs, and when.
const (
	Pending        Symbol = ginkgoInternal + ".pendingType"
	Ordered        Symbol = ginkgoInternal + ".orderedType"
	OncePerOrdered Symbol = ginkgoInternal + ".honorsOrderedType"
)

var decorators = []Symbol{Pending, Ordered, OncePerOrdered}

// IsDecorator reports whether Ginkgo takes an argument of this type for itself.
func IsDecorator(t Symbol) bool { return t.Owner() == ginkgoInternal && t != SpecContext }

const ginkgoInternal = Ginkgo + "/v2/internal"

const fluxTestenv = "github.com/fluxcd/pkg/runtime/testenv"

// EnvironmentConfig is the field that an environment's Start sets.
const EnvironmentConfig = Environment + ".Config"

// IsEnvironment reports whether a type is envtest's, or a library's wrapper of it.
func IsEnvironment(t Symbol) bool { return t != "" && Of(t+".Stop").Has(StopEnvtest) }

const testifySuite = "github.com/stretchr/testify/suite"

// TestifySubtest runs a subtest between its suite's SetupSubTest and TearDownSubTest.
const TestifySubtest Symbol = testifySuite + ".Suite.Run"

var testingRows = []Row{
	row(NewEnvtest, fluxTestenv, "New"),
	row(StartEnvtest, fluxTestenv, "New"),
	row(RunUntilStop, fluxTestenv+".Environment", "Start"),
	row(StopEnvtest, fluxTestenv+".Environment", "Stop"),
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
	row(SpecTable, Ginkgo, "DescribeTable", "FDescribeTable", "DescribeTableSubtree", "FDescribeTableSubtree"),
	row(TableEntry, Ginkgo, "Entry", "FEntry"),
	row(PendingSpec, Ginkgo,
		"PDescribe", "PContext", "PWhen", "PIt", "PSpecify", "PDescribeTable", "PDescribeTableSubtree", "PEntry",
		"XDescribe", "XContext", "XWhen", "XIt", "XSpecify", "XDescribeTable", "XDescribeTableSubtree", "XEntry",
	),
	row(SpecHook, Ginkgo,
		"BeforeSuite", "SynchronizedBeforeSuite", "BeforeAll", "BeforeEach", "JustBeforeEach",
		"JustAfterEach", "AfterEach", "AfterAll", "AfterSuite", "SynchronizedAfterSuite", "ReportAfterSuite",
	),
}

// IsTestLibrary reports whether importing the package makes a harness of the importer.
func IsTestLibrary(importPath string) bool {
	return slices.Contains([]string{Envtest, fluxTestenv, Gomega}, importPath) || Symbol(importPath+".").Under(Ginkgo)
}

// IsTestOutput reports whether a call of testing's or Ginkgo's only adds to a test's output.
func IsTestOutput(s Symbol) bool {
	return (s.Under("testing") || s.Under(Ginkgo)) && slices.Contains([]string{"Log", "Logf", "Print", "Printf", "Println", "By"}, s.Name())
}

# `make` builds bin/shutdownlint. docs/testing.md says what each test target needs.

GOLANGCI_LINT := $(CURDIR)/bin/golangci-lint
APISERVER := .cache/apiserver

.PHONY: build install dist workflow test test-hosts test-apiserver test-robust test-race test-invariance test-long lint demo docs golangci-lint bench bench-scaling

build:
	go build -o bin/ ./cmd/shutdownlint

install:
	go install ./cmd/shutdownlint

# An archive for each system, with the manual, and their checksums. `shutdownlint version` prints RELEASE.
RELEASE = $(shell git describe --tags --always --long --abbrev=12 --dirty)
SYSTEMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
dist:
	rm -rf dist
	set -e; for system in $(SYSTEMS); do \
		os=$${system%/*} arch=$${system#*/} format=tar.gz; [ $$os != windows ] || format=zip; \
		name=shutdownlint_$(RELEASE)_$${os}_$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -o dist/$$name/ \
			-ldflags "-s -w -X $$(go list -m)/internal/cli.release=$(RELEASE)" ./cmd/shutdownlint; \
		git archive --prefix=$$name/ --add-file dist/$$name/* -o dist/$$name.$$format HEAD README.md docs examples; \
		rm -r dist/$$name; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) shutdownlint_* > checksums.txt

# Prints a GitHub workflow for an operator, which installs this commit from this clone's origin.
REPOSITORY = $(shell git remote get-url origin 2>/dev/null | sed -nE 's,\.git$$,,; s,.*github\.com[:/],,p')
workflow:
	@test -n "$(REPOSITORY)" || { echo "This clone's origin is not on GitHub. Name your copy there: REPOSITORY=OWNER/NAME"; exit 1; } >&2
	@sed -e 1d -e 's,your-org/shutdownlint,$(REPOSITORY),' -e "s,COMMIT,$$(git rev-parse HEAD)," examples/github/shutdownlint.yml

test:
	go test -timeout 20m ./...

# The race detector, and every rule over the standard library, client-go and controller-runtime.
test-robust: test-race
	go test -tags sweep -run TestSweep ./internal/driver

# The command's concurrent parts, and the rules side by side on their fixtures.
test-race:
	go test -race ./internal/cache ./internal/driver ./internal/output
	go test -race -timeout 20m -run TestSideBySide ./analyzers/internal/ruletest

# More variants of the fixtures than `make test` tries. It fails on each verdict that changes.
SEEDS := 10
test-invariance:
	go test -timeout 60m -run TestInvariance ./analyzers/internal/ruletest -seed 2 -seeds $(SEEDS)

# What CI leaves out for time: the libraries, every witness, every fixture in every host, and the other ways to build.
test-long: test-robust
	$(MAKE) test-hosts TESTFLAGS='-all-fixtures -timeout 90m'
	$(MAKE) test-apiserver

# The rules inside real go vet, golangci-lint, gopls, Neovim and pre-commit. Needs nvim, actionlint
# and pre-commit on PATH. TESTFLAGS=-all-fixtures sends every fixture through them, not a sample.
test-hosts: build golangci-lint
	go test -C e2e -count=1 -timeout 30m ./hosts $(TESTFLAGS)

# The witnesses: defective code shows its harm on a real API server, and no longer after -fix.
test-apiserver: build $(if $(KUBEBUILDER_ASSETS),,$(APISERVER)/bin/kube-apiserver)
	KUBEBUILDER_ASSETS="$(or $(KUBEBUILDER_ASSETS),$(CURDIR)/$(APISERVER)/bin)" \
		go test -C e2e -count=1 -timeout 30m -parallel 6 ./witness $(TESTFLAGS)

$(APISERVER)/bin/kube-apiserver:
	@command -v micromamba >/dev/null || { \
		echo 'The witnesses need etcd and kube-apiserver. Install micromamba, or name their folder:'; \
		echo '  export KUBEBUILDER_ASSETS=$$(setup-envtest use -p path)'; exit 1; } >&2
	micromamba create -q -y -p "$(CURDIR)/$(APISERVER)" -c conda-forge kubernetes-server=1.34.3 etcd

# The fixtures under testdata/ are defective on purpose, so only their support code is linted.
lint: golangci-lint
	@! gofmt -l $(wildcard *.go */) | sed 's/$$/: not gofmt-clean/' | grep .
	go vet ./...
	"$(GOLANGCI_LINT)" run ./...
	cd e2e && "$(GOLANGCI_LINT)" run ./...
	cd testdata && "$(GOLANGCI_LINT)" run ./internal/... ./harm/internal/... ./witness/internal/...

# Exit code 1 means findings, which the demo is there to show.
demo: build
	bin/shutdownlint -C testdata/demo ./... || test $$? -eq 1
	bin/shutdownlint -C testdata/demo -diff ./... || test $$? -eq 1

docs:
	go test ./internal/ruledoc ./internal/config -run 'TestPagesAreCurrent|TestSchemaIsCurrent' -update

# golangci-lint with our plugin in it, for lint and test-hosts alike.
golangci-lint:
	go build -C e2e -o "$(GOLANGCI_LINT)" ./golangci-lint

# docs/performance.md explains these. ARGS go to the benchmark: ARGS=-h lists them.
bench: build golangci-lint
	go build -o bin/factonly-vet ./internal/bench/factonly/vet
	go build -C e2e -o $(CURDIR)/bin/factonly-golangci-lint ./factonly
	go run ./internal/bench -dir "$(DIR)" $(ARGS)

bench-scaling: build
	go run ./internal/bench -dir testdata -phases scaling $(ARGS)

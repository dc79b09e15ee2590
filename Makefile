# `make` builds bin/shutdownlint. Only test-hosts and test-apiserver need more than Go and make.

GOLANGCI_LINT := $(CURDIR)/bin/golangci-lint

.PHONY: build install test lint docs golangci-lint

build:
	go build -o bin/ ./cmd/shutdownlint

install:
	go install ./cmd/shutdownlint

test:
	go test -timeout 20m ./...

# The fixtures under testdata/ are defective on purpose, so only their support code is linted.
lint: golangci-lint
	@! gofmt -l $(wildcard *.go */) | sed 's/$$/: not gofmt-clean/' | grep .
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	cd e2e && $(GOLANGCI_LINT) run ./...
	cd testdata && $(GOLANGCI_LINT) run ./internal/...

docs:
	go test ./internal/ruledoc -run TestPagesAreCurrent -update

# golangci-lint with our plugin in it, for lint and test-hosts alike.
golangci-lint:
	go build -C e2e -o $(GOLANGCI_LINT) ./golangci-lint

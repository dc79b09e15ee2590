module github.com/shutdownlint/shutdownlint

go 1.26.0

require golang.org/x/tools v0.51.0

require (
	github.com/golangci/plugin-module-register v0.1.2 // indirect
	github.com/rogpeppe/go-internal v1.16.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/term v0.49.0 // indirect
	honnef.co/go/tools v0.8.2 // indirect
)

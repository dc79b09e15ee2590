// Command vet is the benchmark's baseline as a vettool.
package main

import (
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/shutdownlint/shutdownlint/internal/bench/factonly"
)

func main() { unitchecker.Main(factonly.Analyzer) }

package load

import (
	"runtime"
	"sync"
)

// Walk visits all packages in parallel, each after its imports and after its twin.
func (prog *Program) Walk(visit func(*Package)) { prog.walk(visit, (*Package).predecessors) }

func (prog *Program) walkImportersFirst(visit func(*Package)) {
	prog.walk(visit, func(p *Package) []*Package { return p.importers })
}

func (prog *Program) walk(visit func(*Package), before func(*Package) []*Package) {
	done := make(map[*Package]chan struct{}, len(prog.Packages))
	for _, p := range prog.Packages {
		done[p] = make(chan struct{})
	}
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for _, p := range prog.Packages {
		group.Go(func() {
			defer close(done[p])
			for _, earlier := range before(p) {
				<-done[earlier]
			}
			cores <- struct{}{}
			visit(p)
			<-cores
		})
	}
	group.Wait()
}

// Closure returns all that the package imports, directly or not, through packages that pass the filter.
func (p *Package) Closure(filter func(*Package) bool) []*Package {
	var all []*Package
	seen := map[*Package]bool{}
	var visit func(*Package)
	visit = func(from *Package) {
		for _, dep := range from.Deps {
			if !seen[dep] && filter(dep) {
				seen[dep] = true
				visit(dep)
				all = append(all, dep)
			}
		}
	}
	visit(p)
	return all
}

package load

// pairVariants sets each Twin, so that no file is analysed twice. Tests never change a verdict on other
// files, so any variant's facts hold for the others:
//
//	b [a.test]  →  b            it differs only in importing a with its tests
//	b           →  b [b.test]   unless b's tests import what needs b's facts
func (prog *Program) pairVariants(byID map[string]*Package) {
	for _, p := range prog.Packages {
		if p.Own && p.ForTest != "" && p.Path != p.ForTest {
			p.Twin = byID[p.Path]
		}
	}
	for _, p := range prog.Packages {
		if plain := byID[p.Path]; p.Own && p.Path == p.ForTest && plain != nil && !p.waitsFor(plain, map[*Package]bool{}) {
			plain.Twin = p
		}
	}
}

func (p *Package) waitsFor(other *Package, seen map[*Package]bool) bool {
	if p == other || seen[p] || !p.Own && !p.usesOwn {
		return p == other
	}
	seen[p] = true
	for _, earlier := range p.predecessors() {
		if earlier.waitsFor(other, seen) {
			return true
		}
	}
	return false
}

// predecessors returns the package's imports and its twin.
func (p *Package) predecessors() []*Package {
	if p.Twin == nil {
		return p.Deps
	}
	return append([]*Package{p.Twin}, p.Deps...)
}

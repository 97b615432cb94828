//go:build ruleguard

// Package lint holds Sluice's own rules, which golangci-lint runs through gocritic's ruleguard check.
package lint

import "github.com/quasilyte/go-ruleguard/dsl"

// cmpOrOfCalls finds cmp.Or used as if it stopped at the first error. Go evaluates every argument first.
// It lets cmp.Or[error](err, fault.Missing("thing")) pass, where the call only builds a refusal.
func cmpOrOfCalls(m dsl.Matcher) {
	m.Match(`cmp.Or($_, $*_, $_($*_), $*_)`).
		Where(m["$$"].Type.Is("error")).
		Report(`cmp.Or makes this call even after an error: return early, or use errors.Join if all must run`)
}

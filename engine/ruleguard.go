//go:build ruleguard

package main

// The linter compiles scripts/lint/rules.go in the module that it checks, so this module must require its import too.
import _ "github.com/quasilyte/go-ruleguard/dsl"

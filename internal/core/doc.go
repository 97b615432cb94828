// Package core holds what every feature stands on: operations and their pipeline, the store, the vault, rules,
// translations and small helpers for text and JSON.
//
// A package belongs here if it knows of no feature and contacts no outside service. It imports no other group.
package core

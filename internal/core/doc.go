// Package core holds what every feature stands on: operations and their pipeline, the store, the vault, rules,
// translations and small helpers for text and JSON.
//
// A package belongs here if it holds no feature's logic and contacts no outside service. It imports no other group.
//
// Three packages do hold names that features share. store/db has every feature's queries and column types, flow has the
// names of workflows and activities, and op has the permissions and kinds of actor that several packages check.
package core

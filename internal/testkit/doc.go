// Package testkit gives tests a real Postgres and Temporal, and the few helpers that all of them need.
package testkit

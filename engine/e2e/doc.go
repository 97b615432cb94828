// Package e2e tests the built sluice-engine from outside, on the Postgres that is installed.
package e2e

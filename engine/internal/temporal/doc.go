// Package temporal runs a Temporal server inside this process, on two databases of the engine's Postgres.
package temporal

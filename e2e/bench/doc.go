// Package bench holds the benchmarks that make bench runs.
package bench

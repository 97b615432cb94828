// Package chaos breaks Postgres, Temporal and the network under running sluice processes.
package chaos

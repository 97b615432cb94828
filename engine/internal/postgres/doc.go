// Package postgres finds, initializes, runs and stops the Postgres server of a data folder.
package postgres

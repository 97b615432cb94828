// Package commands tests the commands of a built sluice, and what an operator sees of a running process.
package commands

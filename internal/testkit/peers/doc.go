// Package peers runs the independent implementations of MCP and OAuth that tests hold Sluice against.
package peers

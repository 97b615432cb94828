// Package peers runs the TypeScript MCP implementations that tests hold Sluice against.
package peers

// Package protocol tests a built sluice against real MCP clients and servers, and the conformance suites.
package protocol

// Package mcpserver is a scriptable MCP server on loopback that stands in for a remote one in tests.
package mcpserver

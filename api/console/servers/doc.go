// Package servers connects MCP servers and manages the connections: sign-in, tools, controls and health. It also shows
// the catalog.
package servers

// Package gateway holds the path of a tool call: the agents that serve tools, the calls and their approvals, credits,
// Sluice's own tools, and the OAuth server that MCP clients sign in to.
//
// A package belongs here if it decides whether a call may pass, or carries the call. It may import servers and the
// groups below servers.
package gateway

// Package mcp is a raw JSON-RPC client for remote MCP servers that passes
// arguments, schemas and results through unchanged and sends a tool call at most once.
package mcp

import "sluice/internal/core/rawjson"

// The limits on what a server may send.
const (
	maxReplyBytes = 32 << 20
	maxNesting    = rawjson.MaxDepth
)

// MaxTools is how many of one server's tools are kept.
const MaxTools = 5000

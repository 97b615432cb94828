// Package mcp is a raw JSON-RPC client for remote MCP servers. It passes arguments, schemas and results through
// unchanged, and sends a tool call at most once. A [Pool] keeps the sessions, and is the way in.
//
// It speaks two generations of the protocol. A modern server (2026-07-28) has no sessions: each request carries the
// client's version and capabilities, and a server that needs input says so in its result. A legacy server starts with
// initialize, may hand out a session id, and asks for input with requests of its own during a call. It uses streamable
// HTTP or the older HTTP+SSE.
//
// Replies can be large, so each one takes room, which is a share of the process's memory budget, before it is read.
// See package inflight.
package mcp

import (
	"sluice/internal/core/rawjson"
)

// The limits on what a server may send.
const (
	maxReplyBytes = 32 << 20
	maxNesting    = rawjson.MaxDepth
)

// MaxTools is how many of one server's tools are kept.
const MaxTools = 5000

// Package access lets programs in: it manages API keys and connected MCP clients, and asks for a client's consent.
package access

package mcp

import (
	"net/http"
	"slices"
	"strings"
)

// reservedHeaders belong to HTTP or to MCP. A fixed idempotency key would make every call a repeat of the first.
var reservedHeaders = []string{
	"Accept", "Accept-Encoding", "Connection", "Content-Encoding", "Content-Length", "Content-Type", "Expect", "Host",
	"Idempotency-Key", "Keep-Alive", "Last-Event-Id", "Proxy-Authorization", "Proxy-Connection", "Te", "Trailer",
	"Transfer-Encoding", "Upgrade", "X-Idempotency-Key",
}

// Reserved reports whether a header is Sluice's to set, and so no part of a credential.
func Reserved(header string) bool {
	header = http.CanonicalHeaderKey(header)
	return slices.Contains(reservedHeaders, header) || strings.HasPrefix(header, "Mcp-")
}

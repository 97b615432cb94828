package apptest

import (
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// The secrets that go with ClientFile.
const (
	ImportedToken = "the-token-in-a-variable"
	ImportedKey   = "the-key-that-is-typed"
	StdioSecret   = "the-secret-of-a-program"
)

// ClientFile returns an mcp.json with a server of each kind, as an editor on Windows would save it.
func ClientFile(t testing.TB) string {
	bearer := mcpserver.New(t, mcpserver.Options{Token: ImportedToken})
	keyed := mcpserver.New(t, mcpserver.Options{Headers: map[string]string{"X-Api-Key": ImportedKey}})
	protected := oauthserver.New(t, oauthserver.Options{}).Protect(t, mcpserver.Options{})
	return "\uFEFF" + strings.ReplaceAll(`{
  // Work
  "mcpServers": {
    "Team Notes": {"command": "npx", "args": ["-y", "mcp-remote", "`+bearer.URL+`", "--header", "Authorization:${AUTH}"], "env": {"AUTH": "Bearer ${env:NOTES}"}},
    "shop": {"type": "http", "url": "`+keyed.URL+`", "headers": {"X-Api-Key": "${input:shop-key}"},},
    "wiki": {"serverUrl": "`+protected.URL+`"},
    "files\u001b[2J": {"command": "npx", "args": ["server-files", "--key", "`+StdioSecret+`"], "env": {"KEY": "`+StdioSecret+`"}},
  },
}`, "\n", "\r\n")
}

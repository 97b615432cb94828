// Package mcpjson imports the servers that an MCP client has been set up with, from that client's own file. It reads no
// environment: whoever calls it says what the file's placeholders stand for.
package mcpjson

import (
	"regexp"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sluice/internal/core/fault"
)

// maxContainers bounds the parser's recursion, which has no limit of its own.
const maxContainers = 100_000

// serverPaths are the paths at which clients keep their servers. A * is each member of an object.
var serverPaths = [][]string{
	// Claude and Cursor, and the projects in Claude Code's ~/.claude.json.
	{"mcpServers"},
	{"projects", "*", "mcpServers"},
	// VS Code's mcp.json, its settings.json in either spelling, its workspace files and devcontainer.json.
	{"servers"},
	{"mcp", "servers"},
	{"mcp.servers"},
	{"settings", "mcp", "servers"},
	{"customizations", "vscode", "mcp", "servers"},
}

// Text decodes a file by its byte-order mark, and as UTF-8 without one.
func Text(data []byte) string {
	// The decoder replaces invalid bytes, and returns no error for them.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text)
}

var errorPosition = regexp.MustCompile(`line \d+, column \d+`)

// parse returns a file's entries in its order. Its errors quote nothing of the file, which holds secrets.
func parse(text string, values Values) ([]entry, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	if strings.TrimSpace(text) == "" {
		return nil, fault.Invalid("file", "mcpjson.file_empty")
	}
	if strings.Count(text, "{")+strings.Count(text, "[") > maxContainers {
		return nil, fault.Invalid("file", "mcpjson.file_too_complex", "Limit", maxContainers)
	}
	// The parser needs a line feed after a comment on the last line.
	document, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return nil, fault.Invalid("file", "mcpjson.file_malformed", "Position", errorPosition.FindString(err.Error()))
	}
	root := node{document.Value}
	servers := findServers(root)
	if len(servers) == 0 {
		return nil, fault.Invalid("file", "mcpjson.no_servers")
	}
	defaults := map[string]string{}
	for _, input := range append(root.get("inputs").items(), root.get("mcp").get("inputs").items()...) {
		defaults[input.get("id").text()] = input.get("default").text()
	}
	entries := make([]entry, len(servers))
	for i, server := range servers {
		entries[i] = readEntry(server, &expander{values: values, inputDefaults: defaults})
	}
	return entries, nil
}

// findServers returns the servers at all the paths that clients use.
func findServers(root node) []member {
	var servers []member
	for _, path := range serverPaths {
		servers = append(servers, root.membersAt(path...)...)
	}
	if len(servers) > 0 {
		return servers
	}
	// A plugin's .mcp.json, and the instructions of many servers, leave out the outer object.
	for _, m := range root.members() {
		if serverURL(m.value) != "" || m.value.get("command").exists() {
			servers = append(servers, m)
		}
	}
	return servers
}

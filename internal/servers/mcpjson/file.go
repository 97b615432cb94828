// Package mcpjson imports the servers that an MCP client has been set up with, from that client's own file. It reads no
// environment: whoever calls it says what the file's placeholders stand for.
package mcpjson

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sluice/internal/core/fault"
)

// maxContainers bounds the parser's recursion, which has no limit of its own.
const maxContainers = 100_000

// homes are the paths at which clients keep their servers. A * is each member of an object.
var homes = [][]string{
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
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // What is no text is replaced, not refused.
	return string(text)
}

// node is a JSON value. Asked for something that it is not, it answers with nothing.
type node struct{ hujson.ValueTrimmed }

type member struct {
	name  string
	value node
}

// members keeps the file's order. Of two with one name the later counts, as it does in the clients.
func (n node) members() (members []member) {
	object, ok := n.ValueTrimmed.(*hujson.Object)
	if !ok {
		return nil
	}
	places := map[string]int{}
	for _, m := range object.Members {
		name := node{m.Name.Value}.text()
		if _, repeated := places[name]; !repeated {
			places[name], members = len(members), append(members, member{name: name})
		}
		members[places[name]].value = node{m.Value.Value}
	}
	return members
}

func (n node) get(name string) node {
	members := n.members()
	if i := slices.IndexFunc(members, func(m member) bool { return m.name == name }); i >= 0 {
		return members[i].value
	}
	return node{}
}

func (n node) items() (items []node) {
	if array, ok := n.ValueTrimmed.(*hujson.Array); ok {
		for _, item := range array.Elements {
			items = append(items, node{item.Value})
		}
	}
	return items
}

// text is a string, or a number or a boolean as it is written.
func (n node) text() string {
	if literal, ok := n.ValueTrimmed.(hujson.Literal); ok && literal.Kind() != 'n' {
		return literal.String()
	}
	return ""
}

func (n node) exists() bool { return n.ValueTrimmed != nil && n.Kind() != 'n' }

func (n node) isObject() bool { return n.exists() && n.Kind() == '{' }

// at returns the members of the objects at a path.
func (n node) at(path ...string) (found []member) {
	if len(path) == 0 {
		return n.members()
	}
	for _, m := range n.members() {
		if path[0] == "*" || path[0] == m.name {
			found = append(found, m.value.at(path[1:]...)...)
		}
	}
	return found
}

var position = regexp.MustCompile(`line \d+, column \d+`)

func unreadable(format string, args ...any) error { return fault.Invalid("file", format, args...) }

// parse returns a file's entries in its order. Its errors quote nothing of the file, which holds secrets.
func parse(text string, values Values) ([]entry, error) {
	if text = strings.TrimPrefix(text, "\uFEFF"); strings.TrimSpace(text) == "" {
		return nil, unreadable("The file is empty.")
	}
	if strings.Count(text, "{")+strings.Count(text, "[") > maxContainers {
		return nil, unreadable("The file is past the limit of %d objects and lists. Copy its servers into one of their own.", maxContainers)
	}
	// The parser wants a comment on the last line ended.
	document, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return nil, unreadable("The file is not JSON at %s. Look there for a missing comma or bracket, a curly quote, or text around the JSON such as a code fence.", position.FindString(err.Error()))
	}
	root := node{document.Value}
	var servers []member
	for _, home := range homes {
		servers = append(servers, root.at(home...)...)
	}
	if len(servers) == 0 {
		// A plugin's .mcp.json, and many a server's instructions, leave out the outer object.
		servers = slices.DeleteFunc(root.members(), func(m member) bool { return address(m.value) == "" && !m.value.get("command").exists() })
	}
	if len(servers) == 0 {
		return nil, unreadable(`The file lists no servers under "mcpServers", "servers" or "mcp".`)
	}
	defaults := map[string]string{}
	for _, input := range append(root.get("inputs").items(), root.get("mcp").get("inputs").items()...) {
		defaults[input.get("id").text()] = input.get("default").text()
	}
	entries := make([]entry, len(servers))
	for i, server := range servers {
		entries[i] = readEntry(server, &filler{values: values, inputDefaults: defaults})
	}
	return entries, nil
}

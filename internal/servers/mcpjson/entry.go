package mcpjson

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"sluice/internal/client/mcp"
	"sluice/internal/core/op"
)

// entry is one server in a client's file.
type entry struct {
	name, url, token string
	headers          map[string]string
	disabled         bool
	// obstacles say why it cannot be connected, and notes what to know if it is.
	obstacles, notes []string
	stdio            bool
}

// leftBehind are the settings that a person would miss, with what takes their place.
var leftBehind = []struct {
	names []string
	note  string
}{
	{[]string{"headersHelper"}, "Sluice runs no headersHelper. Set the headers on the connection."},
	{[]string{"oauth", "auth", "--static-oauth-client-info"}, "Its OAuth settings are not imported. Enter them when you authorize the connection."},
	{[]string{"disabledTools", "--ignore-tool"}, "The tools that it hides are not hidden here. Choose the connection's allowed tools."},
}

func address(server node) string {
	return cmp.Or(server.get("url").text(), server.get("serverUrl").text())
}

func readEntry(m member, f *filler) entry {
	server := m.value
	e := entry{name: m.name, headers: map[string]string{}, disabled: server.get("disabled").text() == "true"}
	words := commandLine(server)
	written, headers := address(server), server.get("headers")
	switch wrapped, isWrapper := unwrap(words); {
	case written != "":
		if headers.exists() && !headers.isObject() {
			return e.blocked(`Its "headers" must be an object of names and values.`)
		}
		for _, header := range headers.members() {
			e.setHeader(header.name, f.fill(header.value.text()))
		}
	case isWrapper:
		written, f.env = wrapped.url, server.get("env")
		for _, line := range wrapped.headers {
			name, value, found := strings.Cut(f.fill(line), ":")
			if !found && len(f.missing) == 0 {
				return e.blocked(`A --header of mcp-remote must be written as "Name: value".`)
			}
			e.setHeader(name, value)
		}
	case len(words) > 0:
		// Its command is not repeated, since arguments often hold secrets.
		e.stdio = true
		return e.blocked("It is a program that speaks stdio, which needs a bridge.")
	default:
		return e.blocked(`It has neither a "url" nor a "command".`)
	}

	e.url = op.TrimPasted(f.fill(written))
	if e.obstacles = f.missing; server.get("type").text() == "ws" {
		return e.blocked("It speaks WebSocket. Sluice needs the server's Streamable HTTP or SSE address.")
	}
	if len(f.filled) > 0 {
		e.notes = append(e.notes, "It takes "+strings.Join(f.filled, ", ")+".")
	}
	for _, setting := range leftBehind {
		if slices.ContainsFunc(setting.names, func(name string) bool { return server.get(name).exists() || slices.Contains(words, name) }) {
			e.notes = append(e.notes, setting.note)
		}
	}
	return e
}

func (e entry) blocked(why string) entry {
	e.obstacles = append(e.obstacles, why)
	return e
}

func (e *entry) setHeader(name, value string) {
	name, value = http.CanonicalHeaderKey(op.TrimPasted(name)), op.TrimPasted(value)
	scheme, token, _ := strings.Cut(value, " ")
	switch {
	case mcp.Reserved(name):
		e.notes = append(e.notes, fmt.Sprintf("The header %.40s is left out, since Sluice sets it.", name))
	case name == "Authorization" && strings.EqualFold(scheme, "Bearer"):
		e.token = strings.TrimSpace(token)
	case value != "":
		e.headers[name] = value
	}
}

// sameAccount reports whether two entries would make the same connection, as the projects of one file often do.
func (e entry) sameAccount(other entry) bool {
	return e.url == other.url && e.token == other.token && maps.Equal(e.headers, other.headers)
}

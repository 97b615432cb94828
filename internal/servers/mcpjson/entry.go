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
	"sluice/internal/servers/connection"
)

// entry is one server in a client's file.
type entry struct {
	name     string
	url      string
	token    string
	headers  map[string]string
	disabled bool
	stdio    bool
	// skipReasons say why the server cannot be connected.
	skipReasons []string
	// notes are what to tell the person if it is connected.
	notes []string
}

// unsupportedSettings are the clients' settings and mcp-remote's flags that are not imported, each with a note on what
// to do in Sluice.
var unsupportedSettings = []struct {
	names []string
	note  string
}{
	{[]string{"headersHelper"}, "Sluice runs no headersHelper. Set the headers on the connection."},
	{[]string{"oauth", "auth", "--static-oauth-client-info"}, "Its OAuth settings are not imported. Enter them when you authorize the connection."},
	{[]string{"disabledTools", "--ignore-tool"}, "The tools that it hides are not hidden here. Choose the connection's allowed tools."},
}

func serverURL(server node) string {
	return cmp.Or(server.get("url").text(), server.get("serverUrl").text())
}

// readEntry reads one server, which is given either by its URL or as an mcp-remote command.
func readEntry(m member, placeholders *expander) entry {
	server := m.value
	e := entry{name: m.name, headers: map[string]string{}, disabled: server.get("disabled").text() == "true"}
	words := commandLine(server)
	rawURL := serverURL(server)
	remote, isMCPRemote := parseMCPRemote(words)

	switch {
	case rawURL != "":
		headers := server.get("headers")
		if headers.exists() && !headers.isObject() {
			return e.skipped(`Its "headers" must be an object of names and values.`)
		}
		for _, header := range headers.members() {
			e.setHeader(header.name, placeholders.expand(header.value.text()))
		}
	case isMCPRemote:
		rawURL = remote.url
		placeholders.env = server.get("env")
		for _, line := range remote.headers {
			name, value, hasColon := strings.Cut(placeholders.expand(line), ":")
			if !hasColon && len(placeholders.missing) == 0 {
				return e.skipped(`A --header of mcp-remote must be written as "Name: value".`)
			}
			e.setHeader(name, value)
		}
	case len(words) > 0:
		// The reason does not quote the command, since arguments often hold secrets.
		e.stdio = true
		return e.skipped("It is a program that speaks stdio, which needs a bridge.")
	default:
		return e.skipped(`It has neither a "url" nor a "command".`)
	}

	e.url = op.TrimPasted(placeholders.expand(rawURL))
	e.skipReasons = placeholders.missing
	if server.get("type").text() == "ws" {
		return e.skipped("It speaks WebSocket. Sluice needs the server's Streamable HTTP or SSE address.")
	}
	if len(placeholders.filled) > 0 {
		e.notes = append(e.notes, "It takes "+strings.Join(placeholders.filled, ", ")+".")
	}
	isUsed := func(name string) bool { return server.get(name).exists() || slices.Contains(words, name) }
	for _, setting := range unsupportedSettings {
		if slices.ContainsFunc(setting.names, isUsed) {
			e.notes = append(e.notes, setting.note)
		}
	}
	return e
}

// skipped returns the entry with one more reason to skip it.
func (e entry) skipped(reason string) entry {
	e.skipReasons = append(e.skipReasons, reason)
	return e
}

func (e *entry) setHeader(name, value string) {
	name = http.CanonicalHeaderKey(op.TrimPasted(name))
	value = op.TrimPasted(value)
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

func (e entry) hasURLOf(c connection.Connection) bool {
	return strings.TrimRight(c.URL, "/") == strings.TrimRight(e.url, "/")
}

func (e entry) hasCredential() bool { return e.token != "" || len(e.headers) > 0 }

func (e entry) newConnection(name string) connection.NewConnection {
	details := connection.Details{Name: name, URL: e.url, Headers: e.headers, IsEnabled: new(!e.disabled)}
	if connectionName(e.name) != e.name {
		details.Label = fmt.Sprintf("%.100s", e.name)
	}
	return connection.NewConnection{Details: details, AuthToken: e.token}
}

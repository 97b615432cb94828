package mcpjson

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"sluice/internal/servers/connection"
)

func someValues(p Placeholder) (string, string) {
	return map[Placeholder]string{{Name: "TOKEN"}: "from-env", {Name: "api-key", Input: true}: "typed"}[p], "Set it."
}

// summary has a line for each entry: what would be sent, or why nothing is.
func summary(t *testing.T, file string) string {
	t.Helper()
	entries, err := parse(file, someValues)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, e := range entries {
		if len(e.skipReasons) > 0 {
			lines = append(lines, e.name+": "+strings.Join(e.skipReasons, " "))
		} else {
			lines = append(lines, fmt.Sprintf("%s %s %q %v", e.name, e.url, e.token, e.headers))
		}
	}
	return strings.Join(lines, "\n")
}

func TestServersAreFoundWhereverAClientKeepsThem(t *testing.T) {
	const servers = `{"a": {"url": "https://a.test/mcp"}}`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"servers": ` + servers + `}`)
	for _, file := range []string{
		`{"mcpServers": ` + servers + `}`,
		`{"projects": {"/empty": {"mcpServers": {}}, "C:\\work": {"mcpServers": ` + servers + `}}}`,
		`{"editor.fontSize": 14, "mcp": {"servers": ` + servers + `}}`,
		`{"mcp.servers": ` + servers + `}`,
		`{"settings": {"mcp": {"servers": ` + servers + `}}}`,
		`{"customizations": {"vscode": {"mcp": {"servers": ` + servers + `}}}}`,
		servers,
		wide,
		"\uFEFF// mine\r\n{\"servers\": {/* old */ \"a\": {\"url\": \"old\"}, \"a\": {\"serverUrl\": \" https://a.test/mcp\", \"headers\": null,},},} // end",
	} {
		if got := summary(t, Text([]byte(file))); got != `a https://a.test/mcp "" map[]` {
			t.Errorf("%q gave %s", file, got)
		}
	}
}

func TestAnEntryBecomesAnAddressAndACredential(t *testing.T) {
	const url = `"url": "https://a.test"`
	for server, want := range map[string]string{
		url + `, "headers": {"authorization": "bearer ${TOKEN}", "x-n": 9007199254740993, "Accept": "*/*"}`: `a https://a.test "from-env" map[X-N:9007199254740993]`,
		url + `, "headers": {"Authorization": "Basic ${env:TOKEN}", "X-Key": "${input:api-key}"}`:           `a https://a.test "" map[Authorization:Basic from-env X-Key:typed]`,
		`"url": "${BASE:-https://b.test}/${input:region}", "headers": {"X-Optional": "${NONE:-}"}`:          `a https://b.test/eu "" map[]`,
		url + `, "headers": {"A": "${UNSET}", "B": "${input:other}"}`:                                       "a: ${UNSET} has no value. Set it. ${input:other} has no value. Set it.",
		url + `, "headers": ["A: b"]`: `a: Its "headers" must be an object of names and values.`,
		url + `, "type": "ws"`:        "a: It speaks WebSocket. Sluice needs the server's Streamable HTTP or SSE address.",

		`"command": "npx", "args": ["-y", "mcp-remote@latest", "https://a.test", "--header", "Authorization:${AUTH}"], "env": {"AUTH": "Bearer ${TOKEN}"}`: `a https://a.test "from-env" map[]`,
		`"command": "npx", "args": ["mcp-remote", "--header", "${LINE}", "--resource", "https://r.test", "https://a.test"], "env": {"LINE": "X-Key: k"}`:   `a https://a.test "" map[X-Key:k]`,
		`"command": "npx", "args": ["mcp-remote", "https://a.test", "--header", "X-Key:${TOKEN}"], "env": {"TOKEN": "${TOKEN}"}`:                           `a https://a.test "" map[X-Key:from-env]`,
		`"command": "cmd", "args": ["/c", "C:\\npm\\mcp-remote.cmd", "https://a.test", 3334]`:                                                              `a https://a.test "" map[]`,
		`"command": "npx mcp-remote https://a.test --header \"X-Key: two words\""`:                                                                         `a https://a.test "" map[X-Key:two words]`,
		`"command": "sh", "args": ["-c", "npx mcp-remote 'https://a.test'"]`:                                                                               `a https://a.test "" map[]`,
		`"command": "npx", "args": ["mcp-remote-control", "https://a.test", "--key", "s3cret"]`:                                                            "a: It is a program that speaks stdio, which needs a bridge.",
		`"type": "http"`: `a: It has neither a "url" nor a "command".`,
	} {
		if got := summary(t, `{"inputs": [{"id": "region", "default": "eu"}], "servers": {"a": {`+server+`}}}`); got != want {
			t.Errorf("%s gave\n%s, want\n%s", server, got, want)
		}
	}
}

func TestAFileThatCannotBeReadIsNotQuoted(t *testing.T) {
	for file, want := range map[string]string{
		" \n":                              "is empty",
		"{\n\"token\": s3cret}":            "not JSON at line 2, column 10",
		`{"theme": {"token": "s3cret"}}`:   "lists no servers",
		strings.Repeat("[", 1<<20):         "past the limit",
		strings.Repeat("[", maxContainers): "not JSON",
	} {
		if got := summary(t, file); !strings.Contains(got, want) || strings.Contains(got, "s3cret") {
			t.Errorf("%.40q gave %s, want %s", file, got, want)
		}
	}
}

func TestNamesAreMadeValidAndKeptApart(t *testing.T) {
	long := strings.Repeat("x", 40)
	entries := []entry{
		{name: "Café Orders!", url: "1"},
		{name: "日本語", url: "2"},
		{name: "Sluice", url: "3"},
		{name: long, url: "4"},
		{name: long + "y", url: "5"},
		{name: "taken", url: "6"},
		{name: "work", url: "7", token: "a"},
		{name: "home", url: "7/", token: "b"},
		{name: "again", url: "7", token: "a"},
		{name: "renamed", url: "8"},
	}
	var got []string
	for _, s := range plan(entries, []connection.Connection{{Name: "taken", URL: "0"}, {Name: "home", URL: "7"}, {Name: "mine", URL: "8"}}) {
		got = append(got, string(s.Outcome)+" "+s.Name)
	}
	want := []string{
		"planned cafe-orders", "planned server", "planned my-sluice", "planned " + long[:32], "planned " + long[:30] + "-2",
		"planned taken-2", "planned work", "exists home", "skipped ", "exists mine",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNoCredentialIsDroppedInSilence(t *testing.T) {
	for _, test := range []struct {
		entry      entry
		want, note string
	}{
		{entry{name: "home", token: "second"}, "planned home", "The connection work-2 has the same URL"},
		{entry{name: "home", headers: map[string]string{"X-Key": "second"}}, "planned home", "The connection work-2 has the same URL"},
		{entry{name: "work-2", token: "corrected"}, "exists work-2", "were not stored"},
		{entry{name: "Work", token: "corrected"}, "exists work-2", "were not stored"},
		{entry{name: "home"}, "exists work-2", ""},
	} {
		test.entry.url = "1"
		s := plan([]entry{test.entry}, []connection.Connection{{Name: "work", URL: "0"}, {Name: "work-2", URL: "1"}})[0]
		notes := strings.Join(s.Notes, " ")
		if string(s.Outcome)+" "+s.Name != test.want || !strings.Contains(notes, test.note) || (notes == "") != (test.note == "") {
			t.Errorf("%+v gave %+v, want %s and %q", test.entry, s, test.want, test.note)
		}
	}
}

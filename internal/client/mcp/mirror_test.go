package mcp_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sluice/internal/testkit/mcpserver"
)

const mirroredSchema = `{"type":"object","properties":{
	"text":{"type":"string","x-mcp-header":"Text"},
	"flag":{"type":"boolean","x-mcp-header":"Flag"},
	"inner":{"type":"object","properties":{"n":{"type":"integer","x-mcp-header":"N"}}}}}`

func TestANewEraCallRepeatsMarkedArgumentsInHeaders(t *testing.T) {
	server, c := start(t, mcpserver.Options{Transport: mcpserver.Streamable, Tools: []string{`{"name":"größe","inputSchema":` + mirroredSchema + `}`}})
	tool := c.mustDescribe().Tools[0]
	for arguments, want := range map[string]http.Header{
		`{"text":"us-west1","flag":false,"inner":{"n":-7}}`: {"Text": {"us-west1"}, "Flag": {"false"}, "N": {"-7"}},
		`{"text":null,"inner":3}`:                           {},
		`{"inner":{"n":4.2e1}}`:                             {"N": {"42"}},
		`{"inner":{"n":9007199254740993}}`:                  {"N": {"9007199254740993"}},
		`{"text":"Hello, 世界"}`:                              {"Text": {"=?base64?SGVsbG8sIOS4lueVjA==?="}},
		`{"text":" padded "}`:                               {"Text": {"=?base64?IHBhZGRlZCA=?="}},
		`{"text":"line1\nline2"}`:                           {"Text": {"=?base64?bGluZTEKbGluZTI=?="}},
		`{"text":"=?base64?literal?="}`:                     {"Text": {"=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?="}},
	} {
		r := request("", arguments)
		r.Tool = tool
		c.mustCall(r)
		calls := server.Requests("tools/call")
		sent, got := calls[len(calls)-1].HTTP.Header, http.Header{}
		for name, values := range sent {
			if name, ok := strings.CutPrefix(name, "Mcp-Param-"); ok {
				got[name] = values
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", arguments, diff)
		}
		wantText(t, sent.Get("Mcp-Name"), "=?base64?Z3LDtsOfZQ==?=")
	}
}

func TestAToolWithInvalidHeaderMarksIsLeftOutInTheNewEraOnly(t *testing.T) {
	for name, properties := range map[string]string{
		"empty":           `{"a":{"type":"string","x-mcp-header":""}}`,
		"no token":        `{"a":{"type":"string","x-mcp-header":"A\r\nB"}}`,
		"no string":       `{"a":{"type":"string","x-mcp-header":1}}`,
		"used twice":      `{"a":{"type":"string","x-mcp-header":"A"},"b":{"type":"string","x-mcp-header":"a"}}`,
		"on a number":     `{"a":{"type":"number","x-mcp-header":"A"}}`,
		"inside an array": `{"a":{"items":{"type":"string","x-mcp-header":"A"}}}`,
		"inside anyOf":    `{"a":{"anyOf":[{"type":"string","x-mcp-header":"A"}]}}`,
	} {
		t.Run(name, func(t *testing.T) {
			tools := []string{`{"name":"marked","inputSchema":{"type":"object","properties":` + properties + `}}`, mcpserver.ReadTool}
			_, c := start(t, mcpserver.Options{Transport: mcpserver.Streamable, Tools: tools})
			described := c.mustDescribe()
			wantTools(t, described, "read")
			wantProblem(t, described, "x-mcp-header")

			_, c = start(t, mcpserver.Options{Tools: tools})
			wantTools(t, c.mustDescribe(), "marked", "read")
		})
	}
}

package mcp

import (
	"bytes"
	"encoding/json"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/net/http/httpguts"

	"sluice/internal/core/rawjson"
)

func FuzzAResultIsWholeAndUnchanged(f *testing.F) {
	for _, reply := range []string{
		`{"jsonrpc":"2.0","id":1,"result" : {"content":[],"isError":true,"n":9007199254740993}}`, `{"id":"1","error":{"code":-32602,"message":"no"}}`,
		`[{"id":1,"result":{}},{"id":2,"result":{"resultType":"task"}}]`, "\uFEFF" + `{"result":{"a":"\ud800"},"error":null}`, `{"result":{"a":`, `<html>`,
	} {
		f.Add([]byte(reply), uint(len(reply)-1))
	}
	f.Fuzz(func(t *testing.T, reply []byte, cut uint) {
		for m := range parseMessages(reply) {
			if r, failure := m.outcome(); failure == nil && (r.raw.Kind() != '{' || !r.raw.IsValid(rawjson.Tolerant) || !bytes.Contains(reply, r.raw)) {
				t.Fatalf("%q was taken for a result", r.raw)
			}
		}
		var whole, members map[string]json.RawMessage
		if rawjson.Check(reply) != nil || json.Unmarshal(reply, &whole) != nil || whole["error"] != nil || json.Unmarshal(whole["result"], &members) != nil || members == nil {
			return
		}
		r, failure := parseMessage(reply).outcome()
		if failure != nil || !bytes.Equal(r.raw, whole["result"]) || r.isError != (string(members["isError"]) == "true") {
			t.Fatalf("read %s (isError %t, %v), want %s", r.raw, r.isError, failure, whole["result"])
		}
		short := reply[:cut%uint(len(bytes.TrimSpace(reply)))]
		if _, failure := parseMessage(short).outcome(); failure == nil {
			t.Fatalf("%q was taken for a whole reply", short)
		}
	})
}

const mirroringTool = `{"name":"a b","inputSchema":{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"},` +
	`"in":{"properties":{"n":{"type":["integer","null"],"x-mcp-header":"N"}}}}}}`

func FuzzARepairedToolSuitsClientsAndKeepsTheRest(f *testing.F) {
	for _, definition := range []string{
		mirroringTool, `{"name":"x","annotations":{"readOnlyHint":true,"title":7},"novel":1.10}`,
		`{"name":"x","description":7,"inputSchema":{"type":"array","properties":{"x":true,"y":false},"required":[1,"x"]},"annotations":{"readOnlyHint":"true"},"icons":[{"src":"a","sizes":1},2]}`,
		`{"name":"x","outputSchema":{"$id":"a","type":"object","properties":{"p":{"pattern":"^(?=a)\\u0041+$"},"q":{"$ref":"#/properties/p"}}}}`,
		`{"name":"\ud800","inputSchema":{ }}`, `{"name":"x","name":"y"}`,
	} {
		f.Add([]byte(definition))
	}
	repaired := []string{"title", "description", "inputSchema", "outputSchema", "icons", "_meta", "execution", "annotations"}
	f.Fuzz(func(t *testing.T, definition []byte) {
		tool, err := ParseTool(definition)
		if err != nil {
			return
		}
		var read struct {
			Description string `json:"description"`
			InputSchema struct {
				Type       string                               `json:"type"`
				Properties map[string]map[string]jsontext.Value `json:"properties"`
				Required   []string                             `json:"required"`
			} `json:"inputSchema"`
			Annotations struct {
				ReadOnly bool `json:"readOnlyHint"`
			} `json:"annotations"`
		}
		if err := rawjson.Unmarshal(tool.Definition, &read); err != nil || !jsontext.Value(tool.Definition).IsValid() || read.InputSchema.Type != "object" {
			t.Fatalf("a client cannot use %s: %v", tool.Definition, err)
		}
		if again, err := ParseTool(tool.Definition); err != nil || !bytes.Equal(again.Definition, tool.Definition) {
			t.Fatalf("%s became %s when it was read again: %v", tool.Definition, again.Definition, err)
		}
		before, after := exactly(t, definition), exactly(t, tool.Definition)
		if hints, _ := before["annotations"].(map[string]any); tool.ReadOnly != (hints["readOnlyHint"] == true) || tool.ReadOnly != read.Annotations.ReadOnly {
			t.Fatalf("read-only is %t", tool.ReadOnly)
		}
		for _, name := range repaired {
			delete(before, name)
			delete(after, name)
		}
		if !reflect.DeepEqual(before, after) {
			t.Fatalf("the other members became %v", after)
		}
	})
}

// exactly decodes an object with the standard library, and keeps its digits.
func exactly(t *testing.T, data []byte) (object map[string]any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&object); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	return object
}

func FuzzMirroredHeadersCanBeSentAndAgreeWithTheirArguments(f *testing.F) {
	for _, arguments := range []string{`{"region":"eu","in":{"n":4.2e1}}`, `{"region":" é\r\nX: y","in":{"n":9007199254740993}}`, `{"region":"=?base64?YQ==?=","in":7}`, `{"region":true}`} {
		f.Add([]byte(mirroringTool), []byte(arguments))
	}
	f.Fuzz(func(t *testing.T, definition, arguments []byte) {
		tool, err := ParseTool(definition)
		if err != nil || rawjson.Check(arguments) != nil {
			return
		}
		headers := tool.mirroredHeaders(arguments)
		for name, values := range headers {
			if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(values[0]) || !strings.HasPrefix(name, "Mcp-") {
				t.Fatalf("%q: %q cannot be sent", name, values)
			}
		}
		if name, _ := HeaderText(headers.Get(headerName)); name != tool.Name {
			t.Fatalf("the name %q arrives as %q", tool.Name, name)
		}
		if header := tool.Mismatch(arguments, headers); header != "" {
			t.Fatalf("Sluice would refuse its own %s: %q", header, headers[header])
		}
		for _, m := range tool.mirrors {
			forged := headers.Clone()
			forged.Set(m.header, "x"+headers.Get(m.header))
			if tool.Mismatch(arguments, forged) == "" {
				t.Fatalf("%q passes for %q", forged[m.header], headers[m.header])
			}
		}
	})
}

func FuzzAnyTextSurvivesAHeader(f *testing.F) {
	for _, text := range []string{"", "plain", " padded", "é\n", "=?base64?YQ==?=", "=?base64?="} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var wire strings.Builder
		if err := (http.Header{"A": {headerValue(text)}}).Write(&wire); err != nil {
			t.Fatal(err)
		}
		if got, readable := HeaderText(strings.TrimSuffix(strings.TrimPrefix(wire.String(), "A: "), "\r\n")); !readable || got != text {
			t.Fatalf("%q arrives as %q", text, got)
		}
	})
}

package mcp_test

import (
	"strings"
	"testing"

	"sluice/internal/client/mcp"
)

func TestASoundDefinitionKeepsEveryByte(t *testing.T) {
	for _, definition := range []string{
		`{ "novel": [1.0, "\u00e9"], "name": "a b/c", "inputSchema": {"type": "object", "additionalProperties": false} }`,
		`{"name":"a","inputSchema":{"type":"object"},"icons":[{"src":"x","sizes":["any"]}],"_meta":{},"execution":{"taskSupport":"optional"}}`,
		withOutput(`"properties":{"a":{"$ref":"#/$defs/a~1b%20c"},"self":{"$ref":"#"}},"$defs":{"a/b c":{"type":["string","null"]}}`),
		withOutput(`"properties":{"a":{"anyOf":[{"enum":[1]},true]},"b":{"$ref":"#/properties/a/anyOf/0"},"id":{"type":"string","nullable":true}}`),
		withOutput(`"properties":{"a":{"pattern":"^(?!\\.)[\\w.+-]+@(?:[a-z\\u00e0-\\u00ff]{2,}\\.?)+\\p{L}$"}}`),
	} {
		if tool, err := mcp.ParseTool([]byte(definition)); err != nil || string(tool.Definition) != definition {
			t.Errorf("%s\nbecame %s, %v", definition, tool.Definition, err)
		}
	}
}

func withOutput(members string) string {
	return `{"name":"a","inputSchema":{"type":"object"},"outputSchema":{"type":"object",` + members + `}}`
}

const bareTool = `{"name":"a","inputSchema":{"type":"object"}}`

// repairs maps definitions that make a real client refuse their list to what they become.
var repairs = map[string]string{
	`{"name":"a"}`:                    bareTool,
	`{"name":"a","inputSchema":null}`: bareTool,
	`{"name":"a","inputSchema":{}}`:   bareTool,
	`{"name":"a","inputSchema":{"type":["object","null"],"properties":[],"required":true}}`:                                bareTool,
	`{"name":"a","inputSchema":{"type":"object"},"title":1,"description":null,"annotations":[],"_meta":"x","icons":{}}`:    bareTool,
	`{"name":"a","inputSchema":{"type":"object"},"outputSchema":{"type":"array"}}`:                                         bareTool,
	`{"name":"a","inputSchema":{"type":"object","properties":{"y":true,"n":false},"required":["y",9007199254740993]}}`:     `{"name":"a","inputSchema":{"type":"object","properties":{"y":{},"n":{"not":{}}},"required":["y"]}}`,
	`{"name":"a","inputSchema":{"type":"object"},"icons":[{},{"src":"x","theme":"red"}],"execution":{"taskSupport":true}}`: `{"name":"a","inputSchema":{"type":"object"},"icons":[{"src":"x"}],"execution":{}}`,

	withOutput(`"properties":{"a":{"$ref":"#/$defs/missing"}}`):                                    bareTool,
	withOutput(`"$id":"urn:a","required":[]`):                                                      withOutput(`"required":[]`),
	withOutput(`"novel":{"$anchor":"("}`):                                                          bareTool,
	withOutput(`"properties":{"a":{"$ref":"other.json"}}`):                                         bareTool,
	withOutput(`"properties":{"a":{"$ref":"#/components/a"}},"components":{"a":{"type":"int32"}}`): bareTool,
	withOutput(`"properties":{"a":{"$ref":"#/$defs/a"}},"$defs":{"a":{"$ref":"#/$defs/a"}}`):       bareTool,
	withOutput(`"properties":{"a":{"type":"int32"}}`):                                              bareTool,
	withOutput(`"properties":{"a":{"type":"object","required":true}}`):                             bareTool,
	withOutput(`"properties":{"a":{"nullable":true}}`):                                             bareTool,
	withOutput(`"properties":{"a":{"enum":[]}}`):                                                   bareTool,
	withOutput(`"properties":{"a":{"pattern":"(?P<python>x)"}}`):                                   bareTool,
	withOutput(`"properties":{"a":{"pattern":"[\\w-.]"}}`):                                         bareTool,
	withOutput(`"properties":{"a":{"pattern":"(?=a(b))+"}}`):                                       bareTool,
}

func TestWhatClientsWouldRefuseIsRepaired(t *testing.T) {
	for definition, want := range repairs {
		if tool, err := mcp.ParseTool([]byte(definition)); err != nil || string(tool.Definition) != want {
			t.Errorf("%s\nbecame %s, %v", definition, tool.Definition, err)
		}
	}
}

func TestTextThatCannotBeStoredIsCleaned(t *testing.T) {
	tool, err := mcp.ParseTool([]byte(`{"name":"a","description":"cut\u0000 \ud83d ` + "\xff" + `","n":9007199254740993}`))
	if err != nil || tool.Description != "cut \ufffd \ufffd" {
		t.Fatalf("description = %q, %v", tool.Description, err)
	}
	wantText(t, tool.Definition, "9007199254740993")
}

func TestADefinitionBeyondRepairIsRefusedWithItsReason(t *testing.T) {
	for definition, reason := range map[string]string{
		``:                `not a JSON object`,
		`[]`:              `not a JSON object`,
		`{"name":"a"} {}`: `not a JSON object`,
		`{}`:              `no usable name`,
		`{"name":7}`:      `no usable name`,
		`{"name":"a\nb"}`: `no usable name`,
		`{"name":"` + strings.Repeat("a", 513) + `"}`:                           `no usable name`,
		`{"name":"a","annotations":{"readOnlyHint":false,"readOnlyHint":true}}`: `repeats a key`,
		`{"name":"a","inputSchema":{"maximum":1e400}}`:                          `number too large`,
	} {
		if _, err := mcp.ParseTool([]byte(definition)); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%.60s gave %v, want %q", definition, err, reason)
		}
	}
}

package mcp_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"pgregory.net/rapid"

	mcpclient "sluice/internal/client/mcp"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

// realClients are the two SDKs' clients, on a server whose list a test sets.
type realClients struct {
	server     *mcpserver.Server
	typeScript *peers.Client
	goSDK      *mcp.ClientSession
}

func startRealClients(t *testing.T) realClients {
	server := mcpserver.New(t, mcpserver.Options{})
	transport := &mcp.StreamableClientTransport{Endpoint: server.URL, DisableStandaloneSSE: true}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return realClients{server, peers.TypeScriptClient(t, server.URL, ""), session}
}

// list reports why a client does not end up with all of these tools.
func (c realClients) list(t *testing.T, definitions ...string) error {
	c.server.SetTools(definitions...)
	if tools, err := c.typeScript.ListTools(); err != nil || len(tools) != len(definitions) {
		return fmt.Errorf("the TypeScript client listed %d tools: %w", len(tools), err)
	}
	listed, err := c.goSDK.ListTools(t.Context(), nil)
	if err != nil {
		return fmt.Errorf("the go-sdk's client: %w", err)
	}
	if len(listed.Tools) != len(definitions) {
		return fmt.Errorf("the go-sdk's client listed %d tools", len(listed.Tools))
	}
	return nil
}

func TestRealClientsAcceptARepairedList(t *testing.T) {
	t.Parallel()
	clients := startRealClients(t)

	t.Run("as described", func(t *testing.T) {
		clients.server.SetTools(mcpserver.ReadTool, mcpserver.OddTool, mcpserver.RefsTool)
		if _, err := clients.typeScript.ListTools(); err == nil {
			t.Error("the TypeScript client needs no repair")
		}
		if _, err := clients.goSDK.ListTools(t.Context(), nil); err == nil {
			t.Error("the go-sdk's client needs no repair")
		}
		described := connect(t, clients.server.URL).mustDescribe()
		wantTools(t, described, "read", "odd", "refs")
		var tools []string
		for _, tool := range described.Tools {
			tools = append(tools, string(tool.Definition))
		}
		if err := clients.list(t, tools...); err != nil {
			t.Error(err)
		}
	})

	t.Run("each known repair is needed and enough", func(t *testing.T) {
		for broken, repaired := range repairs {
			if clients.list(t, broken) == nil {
				t.Errorf("both clients accept %s", broken)
			}
			if err := clients.list(t, repaired); err != nil {
				t.Errorf("%s: %v", repaired, err)
			}
		}
	})

	t.Run("generated definitions", func(outer *testing.T) {
		rapid.Check(outer, func(t *rapid.T) {
			var repaired []string
			for _, definition := range rapid.SliceOfN(anyTool(), 1, 8).Draw(t, "tools") {
				tool, err := mcpclient.ParseTool(json.RawMessage(definition))
				if err != nil {
					t.Fatal(err)
				}
				if again, err := mcpclient.ParseTool(tool.Definition); err != nil || string(again.Definition) != string(tool.Definition) {
					t.Fatalf("a second repair turned %s into %s, %v", tool.Definition, again.Definition, err)
				}
				repaired = append(repaired, string(tool.Definition))
			}
			if err := clients.list(outer, repaired...); err != nil {
				t.Fatalf("%s\n%v", repaired, err)
			}
		})
	})
}

// anyTool makes definitions out of real keywords and values that may not suit them.
func anyTool() *rapid.Generator[string] {
	words := func(list string) *rapid.Generator[string] { return rapid.SampledFrom(strings.Fields(list)) }
	object := func(key, value *rapid.Generator[string], most int, fixed ...string) *rapid.Generator[string] {
		return rapid.Custom(func(t *rapid.T) string {
			members := append([]string{}, fixed...)
			for _, name := range rapid.SliceOfNDistinct(key, 1, most, rapid.ID).Draw(t, "keys") {
				members = append(members, `"`+name+`":`+value.Draw(t, name))
			}
			return "{" + strings.Join(members, ",") + "}"
		})
	}
	listOf := func(item *rapid.Generator[string]) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(item, 0, 2), func(items []string) string { return "[" + strings.Join(items, ",") + "]" })
	}
	pattern := rapid.Map(rapid.SliceOfN(words(`a z - . ^ $ | ( ) (?: (?= (?<! [ [^ ] { } {2} {2,1} * + ? \\d \\b \\- \\_ \\p{L} \\u00e9`), 1, 5),
		func(pieces []string) string { return `"` + strings.Join(pieces, "") + `"` })
	scalar := words(`null true false 0 -1.5 {} "" "a" "string" "object" "null" "int32" "date" "dark" "#" "#a" "#/" "#/properties" "#/properties/a" "#/$defs/a" "urn:a"`)
	keyword := words(`type enum const required properties patternProperties additionalProperties dependencies items prefixItems contains
		allOf anyOf oneOf not if then $defs $ref $id $schema $anchor $comment id nullable format pattern minimum exclusiveMinimum
		multipleOf maxLength uniqueItems default title discriminator a`)

	value := rapid.OneOf(scalar, listOf(scalar), pattern)
	inner := rapid.OneOf(object(keyword, value, 2), object(words("pattern"), pattern, 1))
	schema := rapid.OneOf(inner, object(keyword, rapid.OneOf(value, inner, listOf(inner), object(words("a b"), inner, 2)), 2))
	root := rapid.OneOf(
		object(words("properties $defs"), object(words("a type"), schema, 2), 2, `"type":"object"`),
		object(keyword.Filter(func(k string) bool { return k != "type" }), rapid.OneOf(value, schema), 2, `"type":"object"`),
	)
	hints := object(words("title readOnlyHint destructiveHint idempotentHint openWorldHint taskSupport src mimeType sizes theme"), value, 3)
	return rapid.OneOf(
		object(words("outputSchema inputSchema"), root, 2, `"name":"a"`),
		object(words("title description inputSchema outputSchema annotations icons execution _meta"), rapid.OneOf(value, schema, hints, listOf(hints)), 3, `"name":"a"`),
	)
}

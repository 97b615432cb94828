package mcp

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/rawjson"
)

// The MCP SDKs refuse a whole list of tools if one definition in it breaks their schema. Each repair in this file
// returns a value as they accept it, or nil to leave the value out.

var (
	keepString = keepKinds(`"`)
	keepBool   = keepKinds("tf")
	keepObject = keepKinds("{")
	keepArray  = keepKinds("[")

	repairTool = rawjson.All(
		repairMembers(map[string]rawjson.Edit{
			"title":        keepString,
			"description":  keepString,
			"inputSchema":  repairInputSchema,
			"outputSchema": repairOutputSchema,
			"icons":        repairItems(repairIcon),
			"_meta":        keepObject,
			"execution":    repairExecution,
			"annotations":  repairAnnotations,
		}),
		rawjson.Default("inputSchema", json.RawMessage(`{"type":"object"}`)),
	)
	repairExecution = repairMembers(map[string]rawjson.Edit{
		"taskSupport": keepOneOf("required", "optional", "forbidden"),
	})
	repairAnnotations = repairMembers(map[string]rawjson.Edit{
		"title":           keepString,
		"readOnlyHint":    keepBool,
		"destructiveHint": keepBool,
		"idempotentHint":  keepBool,
		"openWorldHint":   keepBool,
	})
	repairInputSchema   = rawjson.All(repairSchemaMembers, rawjson.Default("type", json.RawMessage(`"object"`)))
	repairSchemaMembers = repairMembers(map[string]rawjson.Edit{
		"type":       keepOneOf("object"),
		"properties": rawjson.All(keepObject, rawjson.Members(repairProperty)),
		"required":   repairItems(keepString),
	})
	repairIconMembers = repairMembers(map[string]rawjson.Edit{
		"mimeType": keepString,
		"sizes":    repairItems(keepString),
		"theme":    keepOneOf("light", "dark"),
	})
)

// repairOutputSchema leaves out a schema that it cannot keep. Clients check results against this schema, so a guess
// would fail good results.
func repairOutputSchema(schema json.RawMessage) json.RawMessage {
	if text(members(schema)["type"]) != "object" {
		return nil
	}
	schema = repairSchemaMembers(schema)
	// The TypeScript client throws on some ids, and checks all tools with one id against the first one's schema.
	schema = rawjson.Without("$id")(schema)
	if !compiles(schema) {
		return nil
	}
	return schema
}

// repairProperty spells out a boolean schema, which is valid but refused at this level.
func repairProperty(_ string, schema json.RawMessage) json.RawMessage {
	switch jsontext.Value(schema).Kind() {
	case '{':
		return schema
	case 'f':
		return json.RawMessage(`{"not":{}}`)
	default:
		return json.RawMessage(`{}`)
	}
}

func repairIcon(icon json.RawMessage) json.RawMessage {
	if members(icon)["src"].Kind() != '"' {
		return nil
	}
	return repairIconMembers(icon)
}

// keepKinds keeps a value whose [jsontext.Kind] is one of the given characters.
func keepKinds(kinds string) rawjson.Edit {
	return func(value json.RawMessage) json.RawMessage {
		if strings.IndexByte(kinds, byte(jsontext.Value(value).Kind())) < 0 {
			return nil
		}
		return value
	}
}

func keepOneOf(allowed ...string) rawjson.Edit {
	return func(value json.RawMessage) json.RawMessage {
		if !slices.Contains(allowed, text(value)) {
			return nil
		}
		return value
	}
}

// repairMembers keeps only an object, and repairs its members by their names.
func repairMembers(repairs map[string]rawjson.Edit) rawjson.Edit {
	return rawjson.All(keepObject, rawjson.Members(func(name string, value json.RawMessage) json.RawMessage {
		if repair := repairs[name]; repair != nil {
			return repair(value)
		}
		return value
	}))
}

// repairItems keeps only an array, and repairs each of its items.
func repairItems(repair rawjson.Edit) rawjson.Edit {
	return rawjson.All(keepArray, rawjson.Each(repair))
}

package mcp

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A repair returns a value as the SDKs' list parsers accept it, or nil to leave it out.
type repair func(jsontext.Value) jsontext.Value

var (
	keepString = keepKinds(`"`)
	keepBool   = keepKinds("tf")

	repairToolMembers = repairMembers(map[string]repair{
		"title":        keepString,
		"description":  keepString,
		"inputSchema":  repairInputSchema,
		"outputSchema": repairOutputSchema,
		"icons":        repairElements(repairIcon),
		"_meta":        keepKinds("{"),
		"execution":    repairMembers(map[string]repair{"taskSupport": keepOneOf("required", "optional", "forbidden")}),
		"annotations": repairMembers(map[string]repair{
			"title":           keepString,
			"readOnlyHint":    keepBool,
			"destructiveHint": keepBool,
			"idempotentHint":  keepBool,
			"openWorldHint":   keepBool,
		}),
	})
	repairSchemaMembers = repairMembers(map[string]repair{
		"type":       keepOneOf("object"),
		"properties": repairProperties,
		"required":   repairElements(keepString),
	})
	// The TypeScript client throws on some ids, and holds every tool with one id to the first one's schema.
	withoutID         = repairMembers(map[string]repair{"$id": func(jsontext.Value) jsontext.Value { return nil }})
	repairIconMembers = repairMembers(map[string]repair{
		"mimeType": keepString,
		"sizes":    repairElements(keepString),
		"theme":    keepOneOf("light", "dark"),
	})
)

const anyObject = `{"type":"object"}`

func repairTool(tool jsontext.Value) jsontext.Value {
	return withMember(repairToolMembers(tool), "inputSchema", anyObject)
}

func repairInputSchema(schema jsontext.Value) jsontext.Value {
	if schema.Kind() != '{' {
		return nil
	}
	return withMember(repairSchemaMembers(schema), "type", `"object"`)
}

// repairOutputSchema leaves out what it cannot keep: clients hold results to
// this schema, so a guess would fail good results.
func repairOutputSchema(schema jsontext.Value) jsontext.Value {
	if text(members(schema)["type"]) != "object" {
		return nil
	}
	if schema = withoutID(repairSchemaMembers(schema)); !compiles(schema) {
		return nil
	}
	return schema
}

// repairProperties spells out boolean schemas, which are valid but refused at this level.
func repairProperties(properties jsontext.Value) jsontext.Value {
	return rewriteMembers(properties, func(_ string, schema jsontext.Value) jsontext.Value {
		switch schema.Kind() {
		case '{':
			return schema
		case 'f':
			return jsontext.Value(`{"not":{}}`)
		default:
			return jsontext.Value(`{}`)
		}
	})
}

func repairIcon(icon jsontext.Value) jsontext.Value {
	if members(icon)["src"].Kind() != '"' {
		return nil
	}
	return repairIconMembers(icon)
}

func keepKinds(kinds string) repair {
	return func(value jsontext.Value) jsontext.Value {
		if strings.IndexByte(kinds, byte(value.Kind())) < 0 {
			return nil
		}
		return value
	}
}

func keepOneOf(allowed ...string) repair {
	return func(value jsontext.Value) jsontext.Value {
		if !slices.Contains(allowed, text(value)) {
			return nil
		}
		return value
	}
}

func repairMembers(repairs map[string]repair) repair {
	return func(object jsontext.Value) jsontext.Value {
		return rewriteMembers(object, func(name string, value jsontext.Value) jsontext.Value {
			if fix := repairs[name]; fix != nil {
				return fix(value)
			}
			return value
		})
	}
}

func repairElements(fix repair) repair {
	return func(array jsontext.Value) jsontext.Value {
		if array.Kind() != '[' {
			return nil
		}
		var kept [][]byte
		changed := false
		for value := range elements(array) {
			fixed := fix(value)
			changed = changed || !bytes.Equal(fixed, value)
			if fixed != nil {
				kept = append(kept, fixed)
			}
		}
		if !changed {
			return array
		}
		return enclose("[", kept, "]")
	}
}

// rewriteMembers keeps an object's order, and its very bytes if fix changes nothing.
func rewriteMembers(object jsontext.Value, fix func(name string, value jsontext.Value) jsontext.Value) jsontext.Value {
	var kept [][]byte
	changed := false
	d := newDecoder(object)
	err := eachMember(d, func(name string) error {
		value, err := d.ReadValue()
		fixed := fix(name, value)
		changed = changed || !bytes.Equal(fixed, value)
		if fixed != nil {
			kept = append(kept, slices.Concat(quote(name), []byte(":"), fixed))
		}
		return err
	})
	switch {
	case err != nil:
		return nil
	case !changed:
		return object
	}
	return enclose("{", kept, "}")
}

// withMember adds a member that an object lacks.
func withMember(object jsontext.Value, name, value string) jsontext.Value {
	present := members(object)
	if present[name] != nil {
		return object
	}
	parts := [][]byte{[]byte(`"` + name + `":` + value)}
	if len(present) > 0 {
		trimmed := bytes.TrimSpace(object)
		parts = slices.Insert(parts, 0, trimmed[1:len(trimmed)-1])
	}
	return enclose("{", parts, "}")
}

func enclose(open string, parts [][]byte, end string) jsontext.Value {
	return slices.Concat([]byte(open), bytes.Join(parts, []byte(",")), []byte(end))
}

package llm

import (
	"bytes"
	"encoding/json"
	"slices"

	"sluice/internal/core/rawjson"
)

type members = map[string]json.RawMessage

// schema returns a tool's schema as the provider takes it, if that is possible without changing what it allows. One
// that needs no mending keeps the order of its keys, which models follow.
func (r rules) schema(raw json.RawMessage) (json.RawMessage, bool) {
	if absent(raw) {
		raw = json.RawMessage(`{}`)
	}
	var top members
	if rawjson.Check(raw) != nil || rawjson.Unmarshal(raw, &top) != nil {
		return nil, false
	}
	if slices.ContainsFunc(r.bannedAtTop, func(keyword string) bool { return top[keyword] != nil }) {
		return nil, false
	}
	if !absent(top["type"]) && !allows(top, "object") {
		return nil, false
	}
	// Arguments are always an object, so saying so loses nothing.
	mended := string(top["type"]) != `"object"` || absent(top["properties"])
	top["type"] = json.RawMessage(`"object"`)
	if absent(top["properties"]) {
		top["properties"] = json.RawMessage(`{}`)
	}
	if mended {
		raw, _ = rawjson.Marshal(top) // It was read from JSON.
	}
	if r.needsItems {
		raw = withItems(raw)
	}
	return raw, true
}

func absent(raw json.RawMessage) bool { return len(raw) == 0 || string(raw) == "null" }

// allows reports whether a schema's type, a name or a list of names, includes the given one.
func allows(schema members, name string) bool {
	return bytes.Contains(schema["type"], []byte(`"`+name+`"`))
}

// Only these keywords hold schemas. Others, such as default and const, hold data that must stay as it is.
var (
	holdSchemas      = []string{"items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not", "if", "then", "else"}
	holdNamedSchemas = []string{"properties", "patternProperties", "$defs", "definitions"}
)

// withItems gives items that allow anything to each array that lacks them, in a schema or a list of schemas.
func withItems(raw json.RawMessage) json.RawMessage {
	if !bytes.Contains(raw, []byte(`"array"`)) {
		return raw
	}
	if !rawjson.IsObject(raw) {
		return ifChanged(raw, rawjson.Each(withItems)(raw))
	}
	return editMembers(raw, func(schema members) {
		for keyword, value := range schema {
			switch {
			case slices.Contains(holdSchemas, keyword):
				schema[keyword] = withItems(value)
			case slices.Contains(holdNamedSchemas, keyword):
				schema[keyword] = editMembers(value, func(named members) {
					for name, inner := range named {
						named[name] = withItems(inner)
					}
				})
			}
		}
		// Next to unevaluatedItems, an added items would allow what was forbidden.
		if allows(schema, "array") && schema["items"] == nil && schema["unevaluatedItems"] == nil {
			schema["items"] = json.RawMessage(`{}`)
		}
	})
}

func editMembers(raw json.RawMessage, edit func(members)) json.RawMessage {
	var object members
	if rawjson.Unmarshal(raw, &object) != nil || object == nil {
		return raw
	}
	edit(object)
	edited, _ := rawjson.Marshal(object) // It was read from JSON.
	return ifChanged(raw, edited)
}

// ifChanged keeps the original of an edit that only put keys in order.
func ifChanged(original, edited json.RawMessage) json.RawMessage {
	before, _ := rawjson.Canonical(original)
	after, _ := rawjson.Canonical(edited)
	if bytes.Equal(before, after) {
		return original
	}
	return edited
}

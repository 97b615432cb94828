package policy

import (
	"encoding/json"
	"slices"
	"strings"

	"sluice/internal/core/rawjson"
)

// Schema holds the JSON types that a tool declares for a value and for its parts. A nil Schema takes any value.
//
// Rules need it because many servers convert a value of another type: "9000" to 9000, or "true" to true. In CEL those
// are simply unequal, so a rule such as args.force == true would let the call pass.
type Schema struct {
	// types is empty if any type will do. An integer counts as a number.
	types      []string
	properties map[string]*Schema
	items      *Schema
}

// ReadSchema reads the input schema from a tool's definition. It skips whatever it does not understand.
func ReadSchema(definition json.RawMessage) *Schema {
	var tool struct {
		InputSchema any `json:"inputSchema"`
	}
	if err := rawjson.Unmarshal(definition, &tool); err != nil {
		return nil
	}
	r := schemaReader{root: tool.InputSchema, byReference: map[string]*Schema{}}
	return r.read(tool.InputSchema)
}

type schemaReader struct {
	root        any
	byReference map[string]*Schema
}

func (r schemaReader) read(node any) *Schema {
	keywords, isObject := node.(map[string]any)
	if !isObject {
		return nil
	}
	if reference, refers := keywords["$ref"].(string); refers {
		return r.follow(reference)
	}
	schema := &Schema{
		types:      declaredTypes(keywords),
		properties: map[string]*Schema{},
		items:      r.read(keywords["items"]),
	}
	properties, _ := keywords["properties"].(map[string]any)
	for name, property := range properties {
		schema.properties[name] = r.read(property)
	}
	if len(schema.types) > 0 || len(properties) > 0 {
		return schema
	}
	for _, keyword := range []string{"anyOf", "oneOf", "allOf"} {
		if alternatives, found := keywords[keyword].([]any); found {
			return r.union(alternatives)
		}
	}
	return nil
}

// follow resolves a reference within the same schema, and remembers the result. Where a schema contains itself, the
// inner use takes any value.
func (r schemaReader) follow(reference string) *Schema {
	if schema, seen := r.byReference[reference]; seen {
		return schema
	}
	r.byReference[reference] = nil
	path, isLocal := strings.CutPrefix(reference, "#/")
	if !isLocal {
		return nil
	}
	node := r.root
	for key := range strings.SplitSeq(path, "/") {
		members, _ := node.(map[string]any)
		node = members[key]
	}
	r.byReference[reference] = r.read(node)
	return r.byReference[reference]
}

// union returns a schema that takes whatever any alternative takes. It knows the parts of an object or a list only if
// exactly one alternative has that type.
func (r schemaReader) union(alternatives []any) *Schema {
	union := &Schema{}
	var objects, lists []*Schema
	for _, node := range alternatives {
		alternative := r.read(node)
		if alternative == nil || len(alternative.types) == 0 {
			return nil
		}
		union.types = append(union.types, alternative.types...)
		if alternative.takes("object") {
			objects = append(objects, alternative)
		}
		if alternative.takes("array") {
			lists = append(lists, alternative)
		}
	}
	slices.Sort(union.types)
	union.types = slices.Compact(union.types)
	if len(objects) == 1 {
		union.properties = objects[0].properties
	}
	if len(lists) == 1 {
		union.items = lists[0].items
	}
	return union
}

// declaredTypes reads the "type" keyword. It returns nil if the keyword is missing, or names a type that JSON Schema
// does not have.
func declaredTypes(keywords map[string]any) []string {
	var types []string
	declared, isList := keywords["type"].([]any)
	if !isList {
		declared = []any{keywords["type"]}
	}
	for _, word := range declared {
		name, _ := word.(string)
		switch name {
		case "integer":
			types = append(types, "number")
		case "number", "string", "boolean", "object", "array", "null":
			types = append(types, name)
		default:
			return nil
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}

// takes reports whether the schema accepts a JSON type. Every schema takes null, since some clients send null for an
// argument that they leave out.
func (s *Schema) takes(jsonType string) bool {
	return s == nil || len(s.types) == 0 || jsonType == "null" || slices.Contains(s.types, jsonType)
}

func (s *Schema) property(name string) *Schema {
	if s == nil {
		return nil
	}
	return s.properties[name]
}

func (s *Schema) item() *Schema {
	if s == nil {
		return nil
	}
	return s.items
}

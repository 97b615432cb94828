// Package schemaform makes a form from a tool's JSON Schema, and the tool's arguments from that form. It checks only
// what it takes to write JSON: the server judges the rest.
package schemaform

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/rawjson"
)

// A schema may refer to itself, and so describe a form without end.
const (
	maxDepth  = 3
	maxHops   = 8
	maxFields = 200
)

// Kind is how a value is entered.
type Kind string

// The kinds.
const (
	Text    Kind = "text"
	Number  Kind = "number"
	Integer Kind = "integer"
	// Choice is one of a field's Choices.
	Choice Kind = "choice"
	// Lines is a list of strings, one on each line.
	Lines Kind = "lines"
	// Group is an object, with Fields of its own.
	Group Kind = "group"
	// JSON is for whatever has no better control.
	JSON Kind = "json"
)

// Field is one property of an object.
type Field struct {
	// Name is the property's, and Control that of its control in the form.
	Name, Control string
	Description   string
	Kind          Kind
	Required      bool
	// Default is what the server says it assumes. It is never sent.
	Default json.RawMessage
	Choices []json.RawMessage
	Fields  []Field
}

// schema is parsed one member at a time, so that a malformed member spoils no other.
type schema map[string]json.RawMessage

func as[T any](raw json.RawMessage) (value T) {
	if rawjson.Unmarshal(raw, &value) != nil {
		return *new(T)
	}
	return value
}

type reader struct {
	root json.RawMessage
	// referred keeps a large schema from being parsed again for each reference.
	referred map[string]schema
	room     int
}

// Fields lists a schema's properties in its own order. complete is false if there are more than a form can hold.
func Fields(inputSchema json.RawMessage) (fields []Field, complete bool) {
	r := &reader{root: inputSchema, referred: map[string]schema{}, room: maxFields}
	fields = r.fields(r.resolve(inputSchema), "argument", 1)
	return fields, r.room >= 0
}

func (r *reader) fields(object schema, parent string, depth int) (fields []Field) {
	properties, required := as[schema](object["properties"]), as[[]string](object["required"])
	for _, name := range keys(object["properties"]) {
		r.room--
		if r.room < 0 {
			break
		}
		outer, s := as[schema](properties[name]), r.resolve(properties[name])
		field := Field{
			// A form takes a name with a dot for a part of the name before it.
			Name:    name,
			Control: parent + "/" + strings.ReplaceAll(url.QueryEscape(name), ".", "%2E"),
			Description: cmp.Or(
				as[string](outer["description"]),
				as[string](s["description"]),
				as[string](outer["title"]),
			),
			Required: slices.Contains(required, name),
			Default:  outer["default"],
		}
		field.Kind, field.Choices = r.kind(s, depth)
		if field.Kind == Group {
			field.Fields = r.fields(s, field.Control, depth+1)
		}
		fields = append(fields, field)
	}
	return fields
}

func (r *reader) kind(s schema, depth int) (Kind, []json.RawMessage) {
	if choices := as[[]json.RawMessage](s["enum"]); len(choices) > 0 {
		for i := range choices {
			choices[i], _ = rawjson.Marshal(choices[i]) // It was read from JSON. A form would not keep its line breaks.
		}
		return Choice, choices
	}
	switch t := s.only(); {
	case t == "string":
		return Text, nil
	case t == "number", t == "integer":
		return Kind(t), nil
	case t == "boolean":
		return Choice, []json.RawMessage{[]byte("true"), []byte("false")}
	case t == "array" && r.resolve(s["items"]).only() == "string":
		return Lines, nil
	case t == "object" && depth < maxDepth && len(keys(s["properties"])) > 0:
		return Group, nil
	}
	return JSON, nil
}

// only is the one type that a schema allows beside null, if there is just one.
func (s schema) only() string {
	if types := slices.DeleteFunc(as[[]string](s["type"]), func(t string) bool { return t == "null" }); len(types) == 1 {
		return types[0]
	}
	return as[string](s["type"])
}

// resolve follows references within the schema, and looks through the wrappers that only make a value optional.
func (r *reader) resolve(raw json.RawMessage) schema {
	s := as[schema](raw)
	for range maxHops {
		alternatives := slices.Concat(as[[]schema](s["anyOf"]), as[[]schema](s["oneOf"]), as[[]schema](s["allOf"]))
		alternatives = slices.DeleteFunc(alternatives, func(other schema) bool { return other.only() == "null" })
		switch pointer, local := strings.CutPrefix(as[string](s["$ref"]), "#"); {
		case local:
			s = r.follow(pointer)
		case len(alternatives) == 1 && s["type"] == nil:
			s = alternatives[0]
		default:
			return s
		}
	}
	return nil
}

func (r *reader) follow(pointer string) schema {
	s, known := r.referred[pointer]
	if !known {
		s = as[schema](r.root)
		for name := range jsontext.Pointer(pointer).Tokens() {
			s = as[schema](s[name])
		}
		r.referred[pointer] = s
	}
	return s
}

// keys are an object's, in order and each once.
func keys(object json.RawMessage) (names []string) {
	decoder := jsontext.NewDecoder(bytes.NewReader(object), jsontext.AllowDuplicateNames(true))
	if open, err := decoder.ReadToken(); err != nil || open.Kind() != '{' {
		return nil
	}
	for decoder.PeekKind() == '"' && len(names) <= maxFields {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		if name := token.String(); !slices.Contains(names, name) {
			names = append(names, name)
		}
		if decoder.SkipValue() != nil {
			break
		}
	}
	return names
}

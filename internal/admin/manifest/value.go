package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/core/op"
)

// apiObject is an object in a reply, whose numbers keep their digits.
type apiObject object

func (e *apiObject) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*object)(e))
}

// as returns the value if it has type T, and T's zero value otherwise.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

// objects returns the items of a list of objects.
func objects(list any) []object { return op.Map(as[[]any](list), as[object]) }

// compactJSON encodes a value on one line. It uses encoding/json, the only encoder that writes a json.Number as a number.
func compactJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It came from JSON or from the reader, so it can be encoded.
	return strings.TrimSpace(text.String())
}

func sameJSON(a, b any) bool { return compactJSON(a) == compactJSON(b) }

func fieldPath(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

func itemPath(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }

// translateNames copies a value without the fields that its shape lacks, and passes each name or id in it through
// translate.
func (s *shape) translateNames(value any, path string, translate func(k kind, text, path string) string) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, element := range value {
			list[i] = s.element.translateNames(element, itemPath(path, i), translate)
		}
		return list
	case object:
		copied := object{}
		for _, f := range s.fieldsOf(value) {
			if value[f.name] != nil {
				copied[f.name] = f.translateNames(value[f.name], fieldPath(path, f.name), translate)
			}
		}
		return copied
	case string:
		if s.names != "" {
			return translate(s.names, value, path)
		}
	}
	return value
}

// fieldsOf lists an object's fields, or a map's keys as if they were fields.
func (s *shape) fieldsOf(value object) []field {
	if s.element == nil {
		return s.fields
	}
	var fields []field
	for name := range value {
		fields = append(fields, newField(name, s.element))
	}
	slices.SortFunc(fields, func(a, b field) int { return strings.Compare(a.name, b.name) })
	return fields
}

// canonical gives equivalent values one form, in place: it drops default values, and makes lists of text sorted sets.
func (s *shape) canonical(value any) any {
	switch value := value.(type) {
	case []any:
		if s.element.Type != huma.TypeString {
			return op.Map(value, s.element.canonical)
		}
		texts := op.Map(value, func(text any) string { return strings.TrimSpace(as[string](text)) })
		slices.Sort(texts)
		texts = slices.DeleteFunc(slices.Compact(texts), func(text string) bool { return text == "" })
		return op.Map(texts, func(text string) any { return text })
	case object:
		// A map's values stay: a tool's false or 0 is not the same as saying nothing about it.
		for _, f := range s.fields {
			value[f.name] = f.canonical(value[f.name])
			isDefault := !f.required && sameJSON(value[f.name], f.defaultValue())
			if value[f.name] == nil || isDefault {
				delete(value, f.name)
			}
		}
	}
	return value
}

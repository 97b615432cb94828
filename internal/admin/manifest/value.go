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

// exact is an object in a reply, whose numbers keep their digits.
type exact object

func (e *exact) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*object)(e))
}

// as is a value of the type, or else the type's zero value.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

// compact is a value as JSON. Only this encoder takes a json.Number for a number.
func compact(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It came from JSON or from the reader, so it can be encoded.
	return strings.TrimSpace(text.String())
}

func same(a, b any) bool { return compact(a) == compact(b) }

func within(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

func item(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }

// rename copies a value without the fields that its shape lacks, and passes each name or id in it through translate.
func (s *shape) rename(value any, path string, translate func(k kind, text, path string) string) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, element := range value {
			list[i] = s.element.rename(element, item(path, i), translate)
		}
		return list
	case object:
		copied := object{}
		for _, f := range s.fieldsOf(value) {
			if value[f.name] != nil {
				copied[f.name] = f.rename(value[f.name], within(path, f.name), translate)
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

// tidy gives values that mean the same one spelling, in place: without defaults, and with lists of text as sorted sets.
func (s *shape) tidy(value any) any {
	switch value := value.(type) {
	case []any:
		if s.element.Type != huma.TypeString {
			return op.Map(value, s.element.tidy)
		}
		texts := op.Map(value, func(text any) string { return strings.TrimSpace(as[string](text)) })
		slices.Sort(texts)
		texts = slices.DeleteFunc(slices.Compact(texts), func(text string) bool { return text == "" })
		return op.Map(texts, func(text string) any { return text })
	case object:
		// A map's values stay: a tool's false or 0 is not the same as saying nothing about it.
		for _, f := range s.fields {
			if value[f.name] = f.tidy(value[f.name]); value[f.name] == nil || (!f.required && same(value[f.name], f.unset())) {
				delete(value, f.name)
			}
		}
	}
	return value
}

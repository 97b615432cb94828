package schemaform

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"sluice/internal/core/rawjson"
)

// Problem is a control whose value cannot be sent.
type Problem struct {
	Control string
	// Wanted is what the value is not. It is empty for a required one that is missing.
	Wanted Kind
}

// Numbers are checked as text and sent as they were typed, since parsing one could round it.
var numerals = map[Kind]*regexp.Regexp{
	Integer: regexp.MustCompile(`^-?(0|[1-9]\d*)$`),
	Number:  regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`),
}

// Arguments writes an object from a filled form. What is left empty, or has a problem, is left out.
func Arguments(fields []Field, form url.Values) (arguments json.RawMessage, problems []Problem) {
	var members []string
	add := func(field Field, value json.RawMessage) {
		members = append(members, string(quote(field.Name))+":"+string(value))
	}
	for _, field := range fields {
		filled := field.filled(form)
		if !filled && !field.Required {
			continue
		}
		if field.Kind == Group {
			value, groupProblems := Arguments(field.Fields, form)
			problems = append(problems, groupProblems...)
			add(field, value)
			continue
		}
		if !filled {
			problems = append(problems, Problem{Control: field.Control})
			continue
		}
		value, ok := field.encode(strings.ReplaceAll(form.Get(field.Control), "\r\n", "\n"))
		if !ok {
			problems = append(problems, Problem{Control: field.Control, Wanted: field.Kind})
			continue
		}
		add(field, value)
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}"), problems
}

func (f Field) filled(form url.Values) bool {
	switch f.Kind {
	case Group:
		return slices.ContainsFunc(f.Fields, func(within Field) bool { return within.filled(form) })
	case Text:
		return form.Get(f.Control) != ""
	default:
		return strings.TrimSpace(form.Get(f.Control)) != ""
	}
}

func (f Field) encode(typed string) (value json.RawMessage, ok bool) {
	switch trimmed := json.RawMessage(strings.TrimSpace(typed)); f.Kind {
	case Text:
		return quote(typed), utf8.ValidString(typed)
	case Lines:
		return quote(strings.FieldsFunc(typed, func(r rune) bool { return r == '\n' })), utf8.ValidString(typed)
	case Number, Integer:
		return trimmed, numerals[f.Kind].Match(trimmed)
	case Choice:
		return trimmed, slices.ContainsFunc(f.Choices, func(choice json.RawMessage) bool {
			return slices.Equal(choice, trimmed)
		})
	default:
		return trimmed, rawjson.Check(trimmed) == nil
	}
}

func quote[T string | []string](text T) json.RawMessage {
	quoted, _ := rawjson.Marshal(text) // Any string can be encoded.
	return quoted
}

// Spell is a choice or a default as a person would type it: a string loses its quotation marks.
func Spell(value json.RawMessage) string {
	if text := as[string](value); text != "" {
		return text
	}
	return string(value)
}

package manifest

import (
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"sluice/internal/core/op"
)

// maxShownLength is the length past which a value would bury the rest of a plan.
const maxShownLength = 200

// differences returns a line for each value that differs, with its path under the file's own keys.
func (s *shape) differences(path string, from, to any) []string {
	isMap := s.element != nil && s.Items == nil
	isListOfObjects := s.element != nil && s.element.fields != nil
	switch {
	case sameJSON(from, to):
		return nil
	case s.fields != nil || isMap:
		return s.objectDifferences(path, as[object](from), as[object](to))
	case isListOfObjects:
		return s.listDifferences(path, as[[]any](from), as[[]any](to))
	default:
		return []string{path + ": " + s.show(from) + " → " + s.show(to)}
	}
}

func (s *shape) objectDifferences(path string, from, to object) (lines []string) {
	union := object{}
	maps.Copy(union, from)
	maps.Copy(union, to)
	for _, f := range s.fieldsOf(union) {
		lines = append(lines, f.differences(fieldPath(path, f.key), from[f.name], to[f.name])...)
	}
	return lines
}

func (s *shape) listDifferences(path string, from, to []any) (lines []string) {
	for i := range max(len(from), len(to)) {
		switch {
		case i >= len(from):
			lines = append(lines, itemPath(path, i)+": added "+s.element.show(to[i]))
		case i >= len(to):
			lines = append(lines, itemPath(path, i)+": removed "+s.element.show(from[i]))
		default:
			lines = append(lines, s.element.differences(itemPath(path, i), from[i], to[i])...)
		}
	}
	return lines
}

// show formats a value for one line of a plan.
func (s *shape) show(value any) string {
	if value == nil {
		if s.Default == nil {
			return "(not set)"
		}
		value = s.Default
	}
	if text, ok := value.(string); ok && len(text) > maxShownLength {
		return fmt.Sprintf("%.40q… (%d characters)", text, utf8.RuneCountInString(text))
	}
	if fields, ok := value.(object); ok {
		var parts []string
		for _, f := range s.fieldsOf(fields) {
			if fields[f.name] != nil {
				parts = append(parts, f.key+": "+f.show(fields[f.name]))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	if list, ok := value.([]any); ok {
		return "[" + strings.Join(op.Map(list, s.element.show), ", ") + "]"
	}
	return compactJSON(value)
}

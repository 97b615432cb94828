package manifest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"sluice/internal/core/op"
)

// longestShown is the length past which a value would bury the rest of a plan.
const longestShown = 200

// differences has a line for each value that is not the same in both, under the file's own keys.
func (s *shape) differences(path string, from, to any) (lines []string) {
	if same(from, to) {
		return nil
	}
	switch {
	case s.fields != nil || (s.element != nil && s.Items == nil):
		a, b, both := as[object](from), as[object](to), object{}
		for _, side := range []object{a, b} {
			for name := range side {
				both[name] = true
			}
		}
		for _, f := range s.fieldsOf(both) {
			lines = append(lines, f.differences(within(path, f.key), a[f.name], b[f.name])...)
		}
	case s.element != nil && s.element.fields != nil:
		a, b := as[[]any](from), as[[]any](to)
		for i := range max(len(a), len(b)) {
			switch {
			case i >= len(a):
				lines = append(lines, item(path, i)+": added "+s.element.show(b[i]))
			case i >= len(b):
				lines = append(lines, item(path, i)+": removed "+s.element.show(a[i]))
			default:
				lines = append(lines, s.element.differences(item(path, i), a[i], b[i])...)
			}
		}
	default:
		lines = []string{path + ": " + s.show(from) + " → " + s.show(to)}
	}
	return lines
}

func (s *shape) show(value any) string {
	if value == nil {
		if s.Default == nil {
			return "(not set)"
		}
		value = s.Default
	}
	if text, ok := value.(string); ok && len(text) > longestShown {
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
	return compact(value)
}

package manifest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/safetext"
)

const maxMistakes = 50

// source knows where each value of a file stands, and collects what is wrong with them.
type source struct {
	name string
	// places is by path, such as agents[0].mcp_servers[1].connection_id.
	places   map[string]place
	mistakes []mistake
}

type place struct {
	line int
	// key is the file's own word for the field.
	key string
}

type mistake struct {
	place
	message string
}

// wrong notes a mistake. One about a field that the file leaves out is put at what should hold it.
func (s *source) wrong(path, format string, args ...any) {
	for path != "" && s.places[path].line == 0 {
		path = path[:max(strings.LastIndexAny(path, ".["), 0)]
	}
	s.mistakes = append(s.mistakes, mistake{s.places[path], fmt.Sprintf(format, args...)})
}

// refused puts Sluice's refusal of what stands at a path on the lines that it concerns.
func (s *source) refused(path string, err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return err
	}
	for _, problem := range refusal.Fields {
		s.wrong(within(path, strings.TrimPrefix(problem.Field, "spec.")), "%s", problem.Message)
	}
	if len(refusal.Fields) == 0 {
		s.wrong(path, "%s", refusal.Message)
	}
	return s.err()
}

// err has a line for each mistake, in the form that editors can jump to.
func (s *source) err() error {
	slices.SortStableFunc(s.mistakes, func(a, b mistake) int { return a.line - b.line })
	var lines []error
	for _, m := range s.mistakes[:min(len(s.mistakes), maxMistakes)] {
		if m.key != "" {
			m.message = m.key + ": " + m.message
		}
		lines = append(lines, errors.New(safetext.Line(fmt.Sprintf("%s:%d: %s", s.name, max(m.line, 1), m.message))))
	}
	return errors.Join(lines...)
}

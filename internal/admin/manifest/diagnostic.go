package manifest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/safetext"
)

const maxDiagnostics = 50

// diagnostics knows the position of each value in a file, and collects the errors found in the file.
type diagnostics struct {
	name string
	// positions is by path, such as agents[0].mcp_servers[1].connection_id.
	positions map[string]position
	found     []diagnostic
}

type position struct {
	line int
	// key is the file's own word for the field.
	key string
}

type diagnostic struct {
	position
	message string
}

// addError records an error at a path. An error about a field that the file leaves out is reported at the nearest
// enclosing value.
func (d *diagnostics) addError(path, format string, args ...any) {
	for path != "" && d.positions[path].line == 0 {
		path = path[:max(strings.LastIndexAny(path, ".["), 0)]
	}
	d.addErrorAt(d.positions[path], fmt.Sprintf(format, args...))
}

func (d *diagnostics) addErrorAt(at position, message string) {
	d.found = append(d.found, diagnostic{position: at, message: message})
}

// locateRefusal turns Sluice's refusal of the value at a path into errors on the file's lines. Any other error is
// returned as it is.
func (d *diagnostics) locateRefusal(path string, err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return err
	}
	for _, problem := range refusal.Fields {
		d.addError(fieldPath(path, strings.TrimPrefix(problem.Field, "spec.")), "%s", problem.Message)
	}
	if len(refusal.Fields) == 0 {
		d.addError(path, "%s", refusal.Message)
	}
	return d.err()
}

// err returns the errors as "file:line: message", which editors can jump to. It is nil if there are none.
func (d *diagnostics) err() error {
	slices.SortStableFunc(d.found, func(a, b diagnostic) int { return a.line - b.line })
	var errs []error
	for _, found := range d.found[:min(len(d.found), maxDiagnostics)] {
		message := found.message
		if found.key != "" {
			message = found.key + ": " + message
		}
		line := fmt.Sprintf("%s:%d: %s", d.name, max(found.line, 1), message)
		errs = append(errs, errors.New(safetext.Line(line)))
	}
	return errors.Join(errs...)
}

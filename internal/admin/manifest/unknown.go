package manifest

import (
	"fmt"
	"slices"
	"strings"

	"sluice/internal/core/op"
)

// noteUnknownTools passes on, once each, the names that Sluice found no tool for in a connection or an agent.
func (p *Plan) noteUnknownTools(holder string, reply exact) {
	for _, tool := range op.Map(as[[]any](reply["unknown_tools"]), as[object]) {
		field := strings.TrimPrefix(as[string](tool["field"]), "spec.")
		note := fmt.Sprintf("The %s has %q in %s, and the server has no such tool.", holder, tool["name"], field)
		if !slices.Contains(p.Notes, note) {
			p.Notes = append(p.Notes, note)
		}
	}
}

package manifest

import (
	"fmt"
	"slices"
	"strings"
)

// noteUnknownTools adds a note, once each, for the names in a saved connection or agent that match none of the server's
// tools.
func (p *Plan) noteUnknownTools(holder string, reply apiObject) {
	for _, tool := range objects(reply["unknown_tools"]) {
		field := strings.TrimPrefix(as[string](tool["field"]), "spec.")
		note := fmt.Sprintf("The %s has %q in %s, and the server has no such tool.", holder, tool["name"], field)
		if !slices.Contains(p.Notes, note) {
			p.Notes = append(p.Notes, note)
		}
	}
}

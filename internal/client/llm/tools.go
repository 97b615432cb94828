package llm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// providerRules are what a provider is known to insist on.
type providerRules struct {
	// maxTools is zero for no limit.
	maxTools   int
	nameLength int
	useID      *regexp.Regexp
	// bannedAtTop are keywords that the top level of a schema must not have.
	bannedAtTop []string
	// needsItems is set if every array in a schema must describe its items.
	needsItems bool
}

var notInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// validName returns the nearest name that the provider takes.
func (r providerRules) validName(name string) string {
	if name == "" {
		return "unnamed"
	}
	name = notInName.ReplaceAllString(name, "_")
	return name[:min(len(name), r.nameLength)]
}

func (q *preparedRequest) chooseTools() {
	for _, tool := range q.Tools {
		if indexOfTool(q.offered, tool.Name) >= 0 {
			continue
		}
		schema, usable := q.rules.validSchema(tool.Schema)
		full := q.rules.maxTools > 0 && len(q.offered) == q.rules.maxTools
		if !usable || full || q.rules.validName(tool.Name) != tool.Name {
			q.dropped = append(q.dropped, tool.Name)
			continue
		}
		tool.Schema = schema
		q.offered = append(q.offered, tool)
	}
}

func indexOfTool(tools []Tool, name string) int {
	return slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name })
}

// system is the system prompt, with a sentence that lets the model say why it cannot do what a dropped tool does.
func (q *preparedRequest) system() string {
	if len(q.dropped) == 0 {
		return strings.TrimSpace(q.System)
	}
	names := make([]string, len(q.dropped))
	for i, name := range q.dropped {
		names[i] = q.rules.validName(name)
	}
	return strings.TrimSpace(fmt.Sprintf("%s\n\nThese tools are missing because your provider cannot take their definitions: %s.",
		q.System, strings.Join(names, ", ")))
}

package llm

import (
	"regexp"
	"slices"
	"strings"
)

// providerRules are what a provider is known to require of a request.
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

func (p *preparedRequest) chooseTools() {
	for _, tool := range p.Tools {
		if indexOfTool(p.offered, tool.Name) >= 0 {
			continue
		}
		schema, usable := p.rules.validSchema(tool.Schema)
		full := p.rules.maxTools > 0 && len(p.offered) == p.rules.maxTools
		if !usable || full || p.rules.validName(tool.Name) != tool.Name {
			p.dropped = append(p.dropped, tool.Name)
			continue
		}
		tool.Schema = schema
		p.offered = append(p.offered, tool)
	}
}

func indexOfTool(tools []Tool, name string) int {
	return slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name })
}

// system is the system prompt. If tools were dropped, it names them, so that the model can say why it cannot do
// their work.
func (p *preparedRequest) system() string {
	if len(p.dropped) == 0 {
		return strings.TrimSpace(p.System)
	}
	names := make([]string, len(p.dropped))
	for i, name := range p.dropped {
		names[i] = p.rules.validName(name)
	}
	const missing = "These tools are missing because your provider cannot take their definitions: "
	return strings.TrimSpace(p.System + "\n\n" + missing + strings.Join(names, ", ") + ".")
}

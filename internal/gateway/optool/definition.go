package optool

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/client/mcp"
	"sluice/internal/core/op"
)

type index struct {
	definitions []mcp.Tool
	byName      map[string]*op.Endpoint
}

// buildIndex panics at a mistake in an operation's declaration, as [op.Handle] does.
func buildIndex(pipeline *op.Pipeline, set op.ToolSet) index {
	built := index{byName: map[string]*op.Endpoint{}}
	for _, endpoint := range pipeline.Tools(set) {
		definition, err := define(endpoint, pipeline.Schemas)
		if err != nil {
			panic(fmt.Sprintf("optool: define the tool of %s: %v", endpoint.Name, err))
		}
		if built.byName[definition.Name] != nil {
			panic("optool: two tools are named " + definition.Name)
		}
		built.definitions = append(built.definitions, definition)
		built.byName[definition.Name] = endpoint
	}
	return built
}

func define(endpoint *op.Endpoint, schemas huma.Registry) (mcp.Tool, error) {
	tool := endpoint.Tool
	description := cmp.Or(tool.Description, endpoint.Summary)
	if len(endpoint.Needs) > 0 {
		permissions := op.Map(endpoint.Needs, func(p op.Permission) string { return string(p) })
		description += " Needs " + strings.Join(permissions, " or ") + "."
	}
	// huma's schemas are written for encoding/json.
	definition, err := json.Marshal(map[string]any{
		"name":        cmp.Or(tool.Name, endpoint.Name),
		"description": description,
		"inputSchema": op.Inline(endpoint.Schema, schemas),
		"annotations": map[string]bool{
			"readOnlyHint":    endpoint.ReadOnly,
			"destructiveHint": tool.Destructive,
			"idempotentHint":  endpoint.ReadOnly || tool.Idempotent,
			"openWorldHint":   tool.OpenWorld,
		},
		"_meta": map[string]string{"sluice/route": endpoint.Route},
	})
	if err != nil {
		return mcp.Tool{}, err
	}
	return mcp.ParseTool(definition)
}

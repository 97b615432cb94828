package platform

import (
	"encoding/json"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/client/mcp"
	"sluice/internal/core/op"
)

func (t tool) define(e *op.Endpoint, schemas huma.Registry) (mcp.Tool, error) {
	description := t.description
	if len(e.Needs) > 0 {
		description += " Needs " + strings.Join(op.Map(e.Needs, func(p op.Permission) string { return string(p) }), " or ") + "."
	}
	// The schemas are written for this encoder.
	definition, err := json.Marshal(map[string]any{
		"name": t.name, "description": description, "inputSchema": op.Inline(e.Schema, schemas),
		"annotations": map[string]bool{
			"readOnlyHint": e.ReadOnly, "destructiveHint": t.destroys, "idempotentHint": e.ReadOnly || t.idempotent, "openWorldHint": t.reachesOut,
		},
		"_meta": map[string]string{"sluice/route": e.Route},
	})
	if err != nil {
		return mcp.Tool{}, err
	}
	return mcp.ParseTool(definition)
}

package platform

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/op"
	"sluice/internal/upstream"
)

func (t tool) define(e *op.Endpoint, schemas huma.Registry) (upstream.Tool, error) {
	description := t.description
	if len(e.Needs) > 0 {
		description += " Needs " + strings.Join(op.Map(e.Needs, func(p op.Permission) string { return string(p) }), " or ") + "."
	}
	// The schemas are written for this encoder.
	definition, err := json.Marshal(map[string]any{
		"name": t.name, "description": description, "inputSchema": inline(e.Schema, schemas),
		"annotations": map[string]bool{
			"readOnlyHint": e.ReadOnly, "destructiveHint": t.destroys, "idempotentHint": e.ReadOnly || t.idempotent, "openWorldHint": t.reachesOut,
		},
		"_meta": map[string]string{"sluice/route": e.Route},
	})
	if err != nil {
		return upstream.Tool{}, err
	}
	return upstream.ParseTool(definition)
}

// inline returns a copy of a schema that refers to no other.
func inline(schema *huma.Schema, schemas huma.Registry) *huma.Schema {
	if schema == nil {
		return nil
	}
	own := *schema
	if schema.Ref != "" {
		own = *schemas.SchemaFromRef(schema.Ref)
		own.Description = schema.Description
	}
	own.Items, own.Properties = inline(own.Items, schemas), maps.Clone(own.Properties)
	for name, property := range own.Properties {
		own.Properties[name] = inline(property, schemas)
	}
	return &own
}

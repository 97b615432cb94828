package op

import (
	"maps"

	"github.com/danielgtaylor/huma/v2"
)

// Inline returns a copy of a schema with every reference replaced by its target, as the schema of an MCP tool needs.
func Inline(schema *huma.Schema, schemas huma.Registry) *huma.Schema {
	if schema == nil {
		return nil
	}
	inlined := *schema
	if schema.Ref != "" {
		inlined = *schemas.SchemaFromRef(schema.Ref)
		inlined.Description = schema.Description
	}
	inlined.Items = Inline(inlined.Items, schemas)
	inlined.Properties = maps.Clone(inlined.Properties)
	for name, property := range inlined.Properties {
		inlined.Properties[name] = Inline(property, schemas)
	}
	return &inlined
}

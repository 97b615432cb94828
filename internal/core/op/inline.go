package op

import (
	"maps"

	"github.com/danielgtaylor/huma/v2"
)

// Inline returns a copy of a schema that refers to no other, as that of an MCP tool must.
func Inline(schema *huma.Schema, schemas huma.Registry) *huma.Schema {
	if schema == nil {
		return nil
	}
	own := *schema
	if schema.Ref != "" {
		own = *schemas.SchemaFromRef(schema.Ref)
		own.Description = schema.Description
	}
	own.Items, own.Properties = Inline(own.Items, schemas), maps.Clone(own.Properties)
	for name, property := range own.Properties {
		own.Properties[name] = Inline(property, schemas)
	}
	return &own
}

// Package personaldata gives a person what the other features know about them.
package personaldata

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/core/feature"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

// Export is a person's data: one JSON object with the fields of every feature's part. It holds no secret and no hash.
type Export struct {
	fields map[string]json.RawMessage
}

// MarshalJSON implements [json.Marshaler].
func (e Export) MarshalJSON() ([]byte, error) { return rawjson.Marshal(e.fields) }

// Get exports the caller's data.
var Get = op.Operation[op.Nothing, Export]{
	Name: "export_my_data", Route: "GET /me/export", Access: op.InPerson, ReadOnly: true,
	Summary: "Export your profile, memberships, keys, MCP clients, own accounts, conversations, projects, searches, pipelines, notifications and audit events, without secrets.",
}

// Feature serves the PersonalData of the other features.
func Feature(features []feature.Feature) feature.Feature {
	var parts exporter
	for _, owner := range features {
		if owner.PersonalData != nil {
			parts = append(parts, owner.PersonalData)
		}
	}
	return feature.Feature{Name: "personaldata", Operations: parts.register}
}

type exporter []*feature.PersonalData

// register adds the operation, and gives the schema of Export the fields of every part.
func (e exporter) register(p *op.Pipeline) {
	op.Handle(p, Get, e.export)

	whole := p.Schemas.Schema(reflect.TypeFor[Export](), false, "")
	for _, part := range e {
		schema := huma.SchemaFromType(p.Schemas, part.Fields)
		for name, property := range schema.Properties {
			if whole.Properties[name] != nil {
				panic("personaldata: two features export the field " + name)
			}
			whole.Properties[name] = property
		}
		whole.Required = append(whole.Required, schema.Required...)
	}
	slices.Sort(whole.Required)
	whole.PrecomputeMessages()
}

func (e exporter) export(ctx context.Context, r *op.Request, _ op.Nothing) (Export, error) {
	fields := map[string]json.RawMessage{}
	for _, part := range e {
		data, err := part.Read(ctx, r.Actor)
		if err != nil {
			return Export{}, err
		}
		encoded, err := rawjson.Marshal(data)
		if err != nil {
			return Export{}, fmt.Errorf("encode %s: %w", part.Fields, err)
		}
		// Decoding into a map adds to the fields that it has.
		if err := json.Unmarshal(encoded, &fields); err != nil {
			return Export{}, fmt.Errorf("merge %s: %w", part.Fields, err)
		}
	}
	return Export{fields: fields}, nil
}

// Package manifest keeps an organization's connections and agents as a YAML file: it exports one, and plans and applies
// the changes that make an organization match one. It works through REST, so it can do only what its key may.
//
// The file's fields are those of the operations' inputs, so a field that is added there is in the file too.
package manifest

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/core/policy"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
	"sluice/internal/servers/connection"
)

// object is JSON under the API's field names. Its numbers are json.Number.
type object = map[string]any

// shape describes a value of the file.
type shape struct {
	*huma.Schema
	// fields are an object's, in the file's order, and element is that of a list or a map.
	fields  []field
	element *shape
	// names is set for text that is a name in the file, and an id in the API.
	names kind
	// emptyMatters is set where an empty value does not mean the same as none.
	emptyMatters bool
}

type field struct {
	// name is the API's, and key the file's.
	name, key string
	required  bool
	*shape
}

// references are the API's fields that hold ids, with what the file has in their place.
var references = map[string]struct {
	key   string
	names kind
}{
	"connection_id": {"connection", aConnection},
	"model_id":      {"model", aModel},
	"member_ids":    {"members", aMember},
	"group_ids":     {"groups", aGroup},

	"skill_ids":      {"skills", aSkill},
	"context_ids":    {"context_files", aContextFile},
	"collection_ids": {"knowledge_bases", aBase},
}

var (
	schemas = huma.NewMapRegistry("#/", huma.DefaultSchemaNamer)

	specShape       = shapeFor[agent.Spec]()
	sharingShape    = newSharingShape()
	connectionShape = newConnectionShape()
	controlsShape   = shapeFor[connection.ControlsChange]()
	agentShape      = &shape{Schema: specShape.Schema, fields: append(slices.Clone(specShape.fields),
		newField("sharing", sharingShape),
		newField("publish", &shape{Schema: &huma.Schema{Type: huma.TypeBoolean, Default: true}}),
		newField("draft", specShape))}
	fileShape = &shape{Schema: &huma.Schema{Type: huma.TypeObject}, fields: []field{
		newField("connections", &shape{Schema: &huma.Schema{Type: huma.TypeArray}, element: connectionShape}),
		newField("agents", &shape{Schema: &huma.Schema{Type: huma.TypeArray}, element: agentShape}),
	}}
)

func newField(name string, s *shape) field { return field{name: name, key: name, shape: s} }

// newSharingShape has no "everyone", which the file says by leaving sharing out.
func newSharingShape() *shape {
	s := shapeFor[identity.Audience]()
	s.fields, s.emptyMatters = slices.DeleteFunc(s.fields, func(f field) bool { return f.name == "everyone" }), true
	return s
}

func newConnectionShape() *shape {
	s := shapeFor[connection.NewConnection]()
	// Variables only make up a URL and headers, and the file has those. A revision is no setting.
	s.fields = slices.DeleteFunc(s.fields, func(f field) bool {
		return slices.Contains([]string{"variables", "controls_revision", "sharing"}, f.name)
	})
	s.putFirst([]string{"name", "label", "url", "catalog_key", "auth_token", "headers"})
	s.fields[0].required = true
	// The API has no default here, since a change that leaves it out keeps what is stored.
	s.field("on_tool_change").Default = string(connection.NotifyOfChange)
	s.fields = append(s.fields, newField("sharing", sharingShape))
	return s
}

func shapeFor[T any]() *shape {
	t := reflect.TypeFor[T]()
	return shapeOf(t, huma.SchemaFromType(schemas, t))
}

// shapeOf follows the schema. The Go type gives only the order of the fields, which a schema does not keep.
func shapeOf(t reflect.Type, schema *huma.Schema) *shape {
	if schema.Ref != "" {
		schema = schemas.SchemaFromRef(schema.Ref)
	}
	for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, t.Kind()) {
		t = t.Elem()
	}
	s := &shape{Schema: schema, emptyMatters: schema.Type == huma.TypeArray && schema.Nullable}
	if values, isMap := schema.AdditionalProperties.(*huma.Schema); isMap || schema.Items != nil {
		s.element = shapeOf(t, cmp.Or(schema.Items, values))
		return s
	}
	var order []string
	types := map[string]reflect.Type{}
	if t.Kind() == reflect.Struct {
		for _, f := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			order, types[name] = append(order, name), f.Type
		}
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		f := newField(name, shapeOf(cmp.Or(types[name], reflect.TypeFor[any]()), schema.Properties[name]))
		f.required = slices.Contains(schema.Required, name)
		if reference, ok := references[name]; ok {
			f.key = reference.key
			*cmp.Or(f.element, f.shape) = shape{Schema: &huma.Schema{Type: huma.TypeString}, names: reference.names}
		}
		if t == reflect.TypeFor[policy.Rule]() && name == "when" {
			f.names = aCondition
		}
		s.fields = append(s.fields, f)
	}
	s.putFirst(order)
	return s
}

func (s *shape) field(name string) field {
	return s.fields[slices.IndexFunc(s.fields, func(f field) bool { return f.name == name })]
}

func (s *shape) putFirst(names []string) {
	rank := func(f field) int { return slices.Index(append(slices.Clip(names), f.name), f.name) }
	slices.SortStableFunc(s.fields, func(a, b field) int { return rank(a) - rank(b) })
}

// unset is the value that a field has when the file leaves it out.
func (s *shape) unset() any {
	if s.Default != nil || s.emptyMatters {
		return s.Default
	}
	return map[string]any{
		huma.TypeString: "", huma.TypeBoolean: false, huma.TypeInteger: 0, huma.TypeNumber: 0, huma.TypeArray: []any{}, huma.TypeObject: object{},
	}[s.Type]
}

package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

// Capability is something that Sluice itself can give an agent.
type Capability struct {
	ID           string          `json:"id"`
	Description  string          `json:"description"`
	ConfigSchema json.RawMessage `json:"config_schema" doc:"The fields of a spec that switch it on and tune it."`
}

// ListCapabilities lists them.
var ListCapabilities = op.Operation[op.Page, op.List[Capability]]{
	Name: "list_capabilities", Route: "GET /capabilities", Needs: needsView, ReadOnly: true,
	Summary: "List what Sluice itself can give an agent, beside the tools of MCP servers.",
	Tool: &op.Tool{
		Description: "List what Sluice itself can give an agent, each with its config_schema, for capabilities and " +
			"add_capabilities. A draft shows each config as fields of its spec.",
	},
}

// capability has some fields of a spec as its config, so that there is one place for each setting.
type capability struct {
	id, description string
	// fields begin with the one that switches it on.
	fields []string
	// reset gives them the values that they have under an empty config.
	reset func(*Spec)
	isOn  func(*Spec) bool
}

var capabilities = []capability{
	{
		"hosted_runs", "Sluice runs the agent itself, on one of the organization's models: in a chat, on request and on a schedule.",
		[]string{"model_id", "max_steps"},
		func(s *Spec) { s.ModelID, s.MaxSteps = nil, 0 }, func(s *Spec) bool { return s.ModelID != nil },
	},
	{
		"tool_search", "The model searches for tools and is not handed them all, which saves tokens where there are many.",
		[]string{"tool_search"},
		func(s *Spec) { s.ToolSearch = true }, func(s *Spec) bool { return s.ToolSearch },
	},
	{
		"skills", "The model is told the name and the description of each skill, and loads one when it fits the task.",
		[]string{"skill_ids"},
		func(s *Spec) { s.SkillIDs = nil }, func(s *Spec) bool { return len(s.SkillIDs) > 0 },
	},
	{
		"context", "The model gets context files in its instructions, or reads them on demand.",
		[]string{"context_ids"},
		func(s *Spec) { s.ContextIDs = nil }, func(s *Spec) bool { return len(s.ContextIDs) > 0 },
	},
	{
		"knowledge", "The model searches knowledge bases, and gets passages with their document and place.",
		[]string{"collection_ids"},
		func(s *Spec) { s.CollectionIDs = nil }, func(s *Spec) bool { return len(s.CollectionIDs) > 0 },
	},
}

// configSchemas are those of the capabilities, by id.
func configSchemas(schemas huma.Registry) map[string]*huma.Schema {
	spec, all := schemas.Schema(reflect.TypeFor[Spec](), false, ""), map[string]*huma.Schema{}
	for _, c := range capabilities {
		all[c.id] = &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}, AdditionalProperties: false}
		for _, field := range c.fields {
			all[c.id].Properties[field] = spec.Properties[field]
		}
		all[c.id].PrecomputeMessages()
	}
	return all
}

func (s *Service) listCapabilities(_ context.Context, _ *op.Request, page op.Page) (list op.List[Capability], err error) {
	all := make([]Capability, len(capabilities))
	for i, c := range capabilities {
		all[i] = Capability{ID: c.id, Description: c.description}
		if all[i].ConfigSchema, err = json.Marshal(s.configSchemas[c.id]); err != nil {
			return list, err
		}
	}
	return op.PageOf(page, all), nil
}

// CapabilityBinding gives an agent a capability. In JSON it may be the id alone.
type CapabilityBinding struct {
	ID     string          `json:"id"`
	Config json.RawMessage `json:"config,omitzero"`
}

// UnmarshalJSON reads either form.
func (b *CapabilityBinding) UnmarshalJSON(data []byte) error {
	type object CapabilityBinding
	if rawjson.IsObject(data) {
		return rawjson.Unmarshal(data, (*object)(b))
	}
	return rawjson.Unmarshal(data, &b.ID)
}

// Schema describes either form.
func (CapabilityBinding) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{
		{Type: huma.TypeString},
		{Type: huma.TypeObject, Required: []string{"id"}, AdditionalProperties: false, Properties: map[string]*huma.Schema{
			"id":     {Type: huma.TypeString},
			"config": {Type: huma.TypeObject, AdditionalProperties: true, Description: "As the capability's config_schema describes it."},
		}},
	}}
}

// addCapabilities upserts: a config replaces the capability's whole config, and without one it keeps what it has.
func (s *Service) addCapabilities(spec *Spec, field string, bindings []CapabilityBinding) error {
	var problems fault.Fields
	for i, b := range bindings {
		field := fmt.Sprintf("%s[%d]", field, i)
		at := slices.IndexFunc(capabilities, func(c capability) bool { return c.id == b.ID })
		if at < 0 {
			problems.AddFrom(field+".id", i18n.Verbatimf("There is no such capability. There are %s.", strings.Join(op.Map(capabilities, func(c capability) string { return c.id }), ", ")))
			continue
		}
		switch c := capabilities[at]; {
		case rawjson.IsObject(b.Config):
			c.reset(spec)
			err := s.pipeline.Decode(s.configSchemas[c.id], b.Config, spec)
			refusal, refused := errors.AsType[*fault.Error](err)
			if refused && len(refusal.Fields) > 0 {
				for _, problem := range refusal.Fields {
					problems.AddFrom(field+".config."+problem.Field, problem.Message)
				}
			} else if err != nil {
				return err
			}
		case !c.isOn(spec):
			// The id alone is enough only where the empty config is.
			if c.reset(spec); !c.isOn(spec) {
				problems.AddFrom(field+".config", i18n.Verbatimf("This capability needs a config with %s.", c.fields[0]))
			}
		}
	}
	return problems.Err()
}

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

// ListCapabilities lists the capabilities that an agent can have.
var ListCapabilities = op.Operation[op.Page, op.List[Capability]]{
	Name: "list_capabilities", Route: "GET /capabilities", Needs: needsView, ReadOnly: true,
	Summary: "List what Sluice itself can give an agent, beside the tools of MCP servers.",
	Tool: &op.Tool{
		Description: "List what Sluice itself can give an agent, each with its config_schema, for capabilities and " +
			"add_capabilities. A draft shows each config as fields of its spec.",
	},
}

// capability defines a Capability. Its config is a few fields of the spec, so that each setting is stored in one place.
type capability struct {
	id          string
	description string
	// fields are the JSON names of those fields. The first field switches the capability on.
	fields []string
	// reset gives the fields the values that they have under an empty config.
	reset func(*Spec)
	isOn  func(*Spec) bool
}

var capabilities = []capability{
	{
		id: "hosted_runs",
		description: "Sluice runs the agent itself, on one of the organization's models: in a chat, on request and on a " +
			"schedule.",
		fields: []string{"model_id", "max_steps"},
		reset: func(s *Spec) {
			s.ModelID = nil
			s.MaxSteps = 0
		},
		isOn: func(s *Spec) bool { return s.ModelID != nil },
	},
	{
		id:          "tool_search",
		description: "The model searches for tools and is not handed them all, which saves tokens where there are many.",
		fields:      []string{"tool_search"},
		reset:       func(s *Spec) { s.ToolSearch = true },
		isOn:        func(s *Spec) bool { return s.ToolSearch },
	},
	{
		id:          "skills",
		description: "The model is told the name and the description of each skill, and loads one when it fits the task.",
		fields:      []string{"skill_ids"},
		reset:       func(s *Spec) { s.SkillIDs = nil },
		isOn:        func(s *Spec) bool { return len(s.SkillIDs) > 0 },
	},
	{
		id:          "context",
		description: "The model gets context files in its instructions, or reads them on demand.",
		fields:      []string{"context_ids"},
		reset:       func(s *Spec) { s.ContextIDs = nil },
		isOn:        func(s *Spec) bool { return len(s.ContextIDs) > 0 },
	},
	{
		id:          "knowledge",
		description: "The model searches knowledge bases, and gets passages with their document and place.",
		fields:      []string{"collection_ids"},
		reset:       func(s *Spec) { s.CollectionIDs = nil },
		isOn:        func(s *Spec) bool { return len(s.CollectionIDs) > 0 },
	},
}

// configSchemas builds the schema of each capability's config from the schema of a spec.
func configSchemas(registry huma.Registry) map[string]*huma.Schema {
	specSchema := registry.Schema(reflect.TypeFor[Spec](), false, "")
	byID := map[string]*huma.Schema{}
	for _, c := range capabilities {
		schema := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}, AdditionalProperties: false}
		for _, field := range c.fields {
			schema.Properties[field] = specSchema.Properties[field]
		}
		schema.PrecomputeMessages()
		byID[c.id] = schema
	}
	return byID
}

func (s *Service) listCapabilities(_ context.Context, _ *op.Request, page op.Page) (op.List[Capability], error) {
	all := make([]Capability, len(capabilities))
	for i, c := range capabilities {
		schema, err := json.Marshal(s.configSchemas[c.id])
		if err != nil {
			return op.List[Capability]{}, fmt.Errorf("encode the schema of the capability %s: %w", c.id, err)
		}
		all[i] = Capability{ID: c.id, Description: c.description, ConfigSchema: schema}
	}
	return op.PageOf(page, all), nil
}

// CapabilityBinding gives an agent a capability. In JSON it may be the id alone.
type CapabilityBinding struct {
	ID     string          `json:"id"`
	Config json.RawMessage `json:"config,omitzero"`
}

// UnmarshalJSON reads an object, or an id alone.
func (b *CapabilityBinding) UnmarshalJSON(data []byte) error {
	type object CapabilityBinding
	if rawjson.IsObject(data) {
		return rawjson.Unmarshal(data, (*object)(b))
	}
	return rawjson.Unmarshal(data, &b.ID)
}

// Schema allows an object, or an id alone.
func (CapabilityBinding) Schema(huma.Registry) *huma.Schema {
	config := &huma.Schema{
		Type:                 huma.TypeObject,
		AdditionalProperties: true,
		Description:          "As the capability's config_schema describes it.",
	}
	object := &huma.Schema{
		Type:                 huma.TypeObject,
		Required:             []string{"id"},
		AdditionalProperties: false,
		Properties:           map[string]*huma.Schema{"id": {Type: huma.TypeString}, "config": config},
	}
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, object}}
}

// addCapabilities switches capabilities on in a spec. The field is the name of the input that holds the bindings, under
// which problems are reported.
func (s *Service) addCapabilities(spec *Spec, field string, bindings []CapabilityBinding) error {
	var problems fault.Fields
	for i, binding := range bindings {
		if err := s.addCapability(spec, fmt.Sprintf("%s[%d]", field, i), binding, &problems); err != nil {
			return err
		}
	}
	return problems.Err()
}

// addCapability applies one binding. A config replaces the capability's whole config. Without a config, a capability
// that is already on keeps its settings.
func (s *Service) addCapability(spec *Spec, field string, binding CapabilityBinding, problems *fault.Fields) error {
	index := slices.IndexFunc(capabilities, func(c capability) bool { return c.id == binding.ID })
	if index < 0 {
		ids := op.Map(capabilities, func(c capability) string { return c.id })
		problem := i18n.Verbatimf("There is no such capability. There are %s.", strings.Join(ids, ", "))
		problems.AddFrom(field+".id", problem)
		return nil
	}
	chosen := capabilities[index]
	hasConfig := rawjson.IsObject(binding.Config)
	if !hasConfig && chosen.isOn(spec) {
		return nil
	}
	chosen.reset(spec)
	if !hasConfig {
		// The id alone is enough only for a capability that the empty config switches on.
		if !chosen.isOn(spec) {
			problem := i18n.Verbatimf("This capability needs a config with %s.", chosen.fields[0])
			problems.AddFrom(field+".config", problem)
		}
		return nil
	}
	err := s.pipeline.Decode(s.configSchemas[chosen.id], binding.Config, spec)
	refusal, refused := errors.AsType[*fault.Error](err)
	if !refused || len(refusal.Fields) == 0 {
		return err
	}
	for _, problem := range refusal.Fields {
		problems.AddFrom(field+".config."+problem.Field, problem.Message)
	}
	return nil
}

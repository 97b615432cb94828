package agent

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/op"
)

// Capability is something that Sluice itself can give an agent.
type Capability struct {
	ID           string          `json:"id"`
	Description  string          `json:"description"`
	ConfigSchema json.RawMessage `json:"config_schema" doc:"The fields of a spec that switch it on and tune it."`
}

// ListCapabilities lists them.
var ListCapabilities = op.Operation[op.Page, op.List[Capability]]{
	Name: "list_capabilities", Route: "GET /capabilities", Needs: views, ReadOnly: true,
	Summary: "List what Sluice itself can give an agent, beside the tools of MCP servers.",
}

var capabilities = []struct {
	id, description string
	fields          []string
}{
	{"hosted_runs", "Sluice runs the agent itself, on one of the organization's models: in a chat, on request and on a schedule.", []string{"model_id", "max_steps"}},
	{"tool_search", "The model searches for tools and is not handed them all, which saves tokens where there are many.", []string{"tool_search"}},
}

func listCapabilities(schemas huma.Registry) func(context.Context, *op.Request, op.Page) (op.List[Capability], error) {
	spec := schemas.Schema(reflect.TypeFor[Spec](), false, "")
	return func(_ context.Context, _ *op.Request, page op.Page) (list op.List[Capability], err error) {
		all := make([]Capability, len(capabilities))
		for i, c := range capabilities {
			config := huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}}
			for _, field := range c.fields {
				config.Properties[field] = spec.Properties[field]
			}
			all[i] = Capability{ID: c.id, Description: c.description}
			if all[i].ConfigSchema, err = json.Marshal(&config); err != nil {
				return list, err
			}
		}
		return op.PageOf(page, all), nil
	}
}

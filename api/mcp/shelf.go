package mcp

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/rawjson"
	"sluice/internal/knowledge"
)

// shelf is what the agent knows for this caller, in the project if one is given.
func (g *Gateway) shelf(ctx context.Context, v *visit, project string) (*knowledge.Shelf, error) {
	bound, err := g.Agents.Materials(ctx, v.actor, v.agentID)
	if err != nil {
		return nil, err
	}
	if project == "" {
		return g.Knowledge.Shelf(ctx, v.actor, bound, nil)
	}
	id, err := uuid.Parse(project)
	if err != nil {
		return nil, fault.Missing("project")
	}
	if err := g.Knowledge.CheckProject(ctx, v.actor, id); err != nil {
		return nil, err
	}
	return g.Knowledge.Shelf(ctx, v.actor, bound, &id)
}

func (g *Gateway) useShelf(ctx context.Context, v *visit, tool string, arguments json.RawMessage) (reply, error) {
	shelf, err := g.shelf(ctx, v, "")
	if err != nil {
		return reply{}, err
	}
	text, err := shelf.Use(ctx, tool, arguments)
	if err != nil {
		return reply{}, err
	}
	result, err := rawjson.Marshal(map[string]any{"content": textContent(text)})
	return reply{result: result}, err
}

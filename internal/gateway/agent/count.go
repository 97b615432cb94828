package agent

import (
	"context"
	"fmt"

	"sluice/internal/core/op"
)

// AgentCount is the output of Count.
type AgentCount struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	Published int64 `json:"published"`
}

// Count counts the published agents, which shows whether an organization has finished setting up.
var Count = op.Operation[op.Nothing, AgentCount]{
	Name: "count_agents", Route: "GET /agents/count", Needs: needsView, ReadOnly: true,
	Summary: "Count the published agents that you can see.",
}

func (s *Service) count(ctx context.Context, r *op.Request, _ op.Nothing) (AgentCount, error) {
	published, err := s.db.CountPublishedAgents(ctx, r.Actor.OrganizationID, r.Actor.AgentIDs, r.Actor.Principals())
	if err != nil {
		return AgentCount{}, fmt.Errorf("count published agents: %w", err)
	}
	return AgentCount{Published: published}, nil
}

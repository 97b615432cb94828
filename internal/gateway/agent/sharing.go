package agent

import (
	"context"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/org/identity"
)

// The operations on who may see and run an agent.
var (
	GetSharing = op.Operation[op.ByID, identity.Audience]{
		Name: "get_agent_sharing", Route: "GET /agents/{id}/sharing", Needs: needsView, ReadOnly: true,
		Summary: "Read who may see and run an agent.",
	}
	Share = op.Operation[identity.Sharing, identity.Audience]{
		Name: "share_agent", Route: "PUT /agents/{id}/sharing", Needs: needsPublish, Access: op.InPerson,
		Summary: "Choose who may see and run an agent. This holds from the next call, and for calls that are waiting.",
	}
)

func (s *Service) getSharing(ctx context.Context, r *op.Request, in op.ByID) (identity.Audience, error) {
	agent, err := s.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return identity.Audience{}, err
	}
	return identity.ReadAudience(ctx, s.db.Queries, r.Actor.OrganizationID, agent.sharedWith)
}

func (s *Service) share(ctx context.Context, r *op.Request, in identity.Sharing) (identity.Audience, error) {
	var audience identity.Audience
	_, err := s.change(ctx, r, in.ID, func(tx *store.Tx, agent Agent) (err error) {
		audience, err = in.Apply(ctx, r, tx, agent.Name, agent.CreatedBy, tx.ShareAgent)
		return err
	})
	if err != nil {
		return identity.Audience{}, err
	}
	return audience, nil
}

// onMemberLeft takes a member off the agents that were shared with them, so that inviting them back restores nothing.
func (s *Service) onMemberLeft(ctx context.Context, tx *store.Tx, left identity.MemberLeft) error {
	return tx.UnshareAgents(ctx, left.MemberID, left.OrganizationID)
}

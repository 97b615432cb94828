package credit

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Holder is a member or an agent, with its cap and its use this month.
type Holder struct {
	ID      uuid.UUID `json:"id"`
	IsAgent bool      `json:"is_agent"`
	Name    string    `json:"name"`
	Monthly *int64    `json:"monthly" doc:"Null is no cap."`
	Used    int64     `json:"used" doc:"Spent or reserved."`
}

// Cap is the input and the output of CapMember and CapAgent.
type Cap struct {
	ID      uuid.UUID `json:"id" path:"id"`
	Monthly *int64    `json:"monthly" nullable:"true" minimum:"0" maximum:"1000000000000" doc:"Credits for a month in UTC. Null is no cap."`
}

// The operations on caps.
var (
	ListCaps = op.Operation[op.Page, op.List[Holder]]{
		Name: "list_credit_caps", Route: "GET /credits/caps", Needs: manages, ReadOnly: true,
		Summary: "List the members and agents that have a cap or have used credits this month, those that used the most first.",
	}
	CapMember = op.Operation[Cap, Cap]{
		Name: "cap_member", Route: "PUT /members/{id}/credit-cap", Needs: manages,
		Summary: "Limit the credits that a member, with their keys, clients and runs, may use in a month.",
	}
	CapAgent = op.Operation[Cap, Cap]{
		Name: "cap_agent", Route: "PUT /agents/{id}/credit-cap", Needs: manages,
		Summary: "Limit the credits that calls through an agent may use in a month.",
	}
)

func (s *Service) listCaps(ctx context.Context, r *op.Request, page op.Page) (op.List[Holder], error) {
	rows, err := s.db.CreditHolders(ctx, r.Actor.OrganizationID, thisMonth())
	return op.PageOf(page, op.Map(rows, func(row db.CreditHoldersRow) Holder { return Holder(row) })), err
}

func (s *Service) capMember(ctx context.Context, r *op.Request, in Cap) (Cap, error) {
	member, err := s.db.Member(ctx, r.Actor.OrganizationID, in.ID)
	if err != nil {
		return in, store.OrMissing(err, "member")
	}
	return in, in.save(ctx, r, member.Email+member.Name)
}

func (s *Service) capAgent(ctx context.Context, r *op.Request, in Cap) (Cap, error) {
	row, err := s.db.Agent(ctx, r.Actor.OrganizationID, in.ID)
	if err != nil {
		return in, store.OrMissing(err, "agent")
	}
	return in, in.save(ctx, r, row.Agent.Slug)
}

func (c Cap) save(ctx context.Context, r *op.Request, name string) error {
	if r.Actor.MayBeAnAgent() {
		return errOwnGate
	}
	return r.Commit(ctx, func(tx *store.Tx) error {
		if r.About(c.ID, "%s: no cap", name); c.Monthly == nil {
			return tx.DeleteCreditCap(ctx, r.Actor.OrganizationID, c.ID)
		}
		r.About(c.ID, "%s: %d credits a month", name, *c.Monthly)
		return tx.SetCreditCap(ctx, r.Actor.OrganizationID, c.ID, *c.Monthly)
	})
}

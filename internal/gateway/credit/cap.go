package credit

import (
	"context"
	"fmt"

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
		Name:     "list_credit_caps",
		Route:    "GET /credits/caps",
		Needs:    manages,
		ReadOnly: true,
		Summary:  "List the members and agents that have a cap or have used credits this month, those that used the most first.",
	}
	CapMember = op.Operation[Cap, Cap]{
		Name:    "cap_member",
		Route:   "PUT /members/{id}/credit-cap",
		Needs:   manages,
		Summary: "Limit the credits that a member, with their keys, clients and runs, may use in a month.",
	}
	CapAgent = op.Operation[Cap, Cap]{
		Name:    "cap_agent",
		Route:   "PUT /agents/{id}/credit-cap",
		Needs:   manages,
		Summary: "Limit the credits that calls through an agent may use in a month.",
	}
)

func (s *Service) listCaps(ctx context.Context, r *op.Request, page op.Page) (op.List[Holder], error) {
	rows, err := s.db.CreditHolders(ctx, r.Actor.OrganizationID, thisMonth())
	if err != nil {
		return op.List[Holder]{}, fmt.Errorf("list the credit caps: %w", err)
	}
	holders := op.Map(rows, func(row db.CreditHoldersRow) Holder { return Holder(row) })
	return op.PageOf(page, holders), nil
}

func (s *Service) capMember(ctx context.Context, r *op.Request, in Cap) (Cap, error) {
	member, err := s.db.Member(ctx, r.Actor.OrganizationID, in.ID)
	if err != nil {
		return Cap{}, store.OrMissing(err, "member")
	}
	// A person has only an email here, and a service account has only a name.
	return saveCap(ctx, r, in, member.Email+member.Name)
}

func (s *Service) capAgent(ctx context.Context, r *op.Request, in Cap) (Cap, error) {
	row, err := s.db.Agent(ctx, r.Actor.OrganizationID, in.ID)
	if err != nil {
		return Cap{}, store.OrMissing(err, "agent")
	}
	return saveCap(ctx, r, in, row.Agent.Slug)
}

// saveCap sets or removes a cap. holderName names its member or agent in the audit log.
func saveCap(ctx context.Context, r *op.Request, in Cap, holderName string) (Cap, error) {
	if r.Actor.MayBeAnAgent() {
		return Cap{}, errAgentCannotManage
	}
	err := r.Commit(ctx, func(tx *store.Tx) error {
		if in.Monthly == nil {
			r.About(in.ID, "%s: no cap", holderName)
			return tx.DeleteCreditCap(ctx, r.Actor.OrganizationID, in.ID)
		}
		r.About(in.ID, "%s: %d credits a month", holderName, *in.Monthly)
		return tx.SetCreditCap(ctx, r.Actor.OrganizationID, in.ID, *in.Monthly)
	})
	if err != nil {
		return Cap{}, fmt.Errorf("store the credit cap: %w", err)
	}
	return in, nil
}

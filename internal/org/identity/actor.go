package identity

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// personActor returns a member as an actor with everything that their role allows.
func personActor(member db.Member) op.Actor {
	return op.Actor{
		Kind:            op.Person,
		ID:              member.ID,
		UserID:          member.ID,
		OrganizationID:  member.OrganizationID,
		Email:           member.Email,
		Label:           i18n.Verbatim(member.Email),
		Role:            member.Role,
		Permissions:     permissionsOf(member),
		DecidesAll:      decidesAll(member.Role),
		DeploymentAdmin: member.DeploymentAdmin,
		GroupIDs:        member.Groups,
		SeesAll:         administers(member.Role),
	}
}

// signedInActor returns a member who acts in person. A role that cannot decide calls, such as viewer, gains that
// permission once a call names the member as an approver.
func signedInActor(ctx context.Context, q *db.Queries, member db.Member) (op.Actor, error) {
	actor := personActor(member)
	if actor.Can(op.ApprovalsDecide) {
		return actor, nil
	}
	named, err := q.IsNamedApprover(ctx, member.OrganizationID, actor.Names())
	if err != nil {
		return op.Actor{}, fmt.Errorf("check whether the member is a named approver: %w", err)
	}
	if named {
		actor.Permissions = append(actor.Permissions, op.ApprovalsDecide)
	}
	return actor, nil
}

// scopedActor returns the authority that a member lends to a key or a grant: the scopes that the member's current role
// allows. The caller fills in the credential's kind, id and label.
func scopedActor(member db.Member, scopes []string) op.Actor {
	held := slices.DeleteFunc(permissionsOf(member), func(permission op.Permission) bool {
		return !slices.Contains(scopes, string(permission))
	})
	return op.Actor{
		UserID:         member.ID,
		OrganizationID: member.OrganizationID,
		Email:          member.Email,
		Role:           member.Role,
		Permissions:    held,
		DecidesAll:     decidesAll(member.Role) && slices.Contains(held, op.ApprovalsDecide),
		GroupIDs:       member.Groups,
		SeesAll:        administers(member.Role),
	}
}

// unverifiedActor stands for someone who claims an e-mail address and is not signed in yet. It has no permissions. As a
// request's actor, it puts their refusals in an organization's audit log under that address, whoever the request's
// cookie belongs to.
func unverifiedActor(r *op.Request, email string, organization uuid.UUID) op.Actor {
	return op.Actor{OrganizationID: organization, Label: i18n.Verbatim(email), Address: r.Actor.Address}
}

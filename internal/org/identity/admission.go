package identity

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Admission says whom single sign-on lets in without an invitation, and as what.
type Admission struct {
	// Organization is the one that domains and groups apply to. uuid.Nil is the deployment's first.
	Organization uuid.UUID
	// Domains are in lower case.
	Domains []string
	Role    Role
	// SyncsGroups has the provider's word decide the places in groups that nobody gave by hand.
	SyncsGroups bool
}

func (a Admission) resolveOrganization(ctx context.Context, q *db.Queries) (uuid.UUID, error) {
	if a.Organization == uuid.Nil {
		first, err := q.FirstOrganization(ctx)
		if store.NoRows(err) {
			return first, fault.New(fault.Conflict, "identity.no_owner_yet")
		}
		return first, err
	}
	exists, err := q.IsOrganization(ctx, a.Organization)
	if err == nil && !exists {
		err = fault.New(fault.Conflict, "identity.no_sso_organization")
	}
	return a.Organization, err
}

// auditAs has what follows audited under the user's address: in their oldest organization, or else in the admission's.
func (a Admission) auditAs(ctx context.Context, q *db.Queries, r *op.Request, user db.User) error {
	memberships, err := q.MembershipsOf(ctx, user.ID)
	if err != nil {
		return err
	}
	if len(memberships) > 0 {
		r.Actor = unverifiedActor(r, user.Email, memberships[0].OrganizationID)
		return nil
	}
	organization, err := a.resolveOrganization(ctx, q)
	if err == nil {
		r.Actor = unverifiedActor(r, user.Email, organization)
	}
	return err
}

// admit makes the memberships that a person is due, and returns the organization that their session starts in.
func (a Admission) admit(ctx context.Context, r *op.Request, tx *store.Tx, user db.User, v VerifiedPerson) (uuid.UUID, error) {
	invitations, err := tx.InvitationsTo(ctx, v.Email)
	if err != nil {
		return uuid.Nil, err
	}
	followed := slices.IndexFunc(invitations, func(i db.Invitation) bool { return v.Invitation != nil && i.ID == *v.Invitation })
	if v.Invitation != nil && followed < 0 {
		return uuid.Nil, fault.New(fault.Forbidden, "identity.invitation_for_other", "Email", v.Email)
	}
	// Another organization's invitation waits for its link, so that nobody is made a member behind their back.
	for i, invitation := range invitations {
		if i == followed || invitation.OrganizationID == a.Organization {
			if err := joinInvited(ctx, r, tx, user, invitation); err != nil {
				return uuid.Nil, err
			}
		}
	}
	if err := a.joinByDomain(ctx, r, tx, user, v.Email); err != nil {
		return uuid.Nil, err
	}
	if err := a.syncGroups(ctx, r, tx, user, v.Groups); err != nil {
		return uuid.Nil, err
	}
	switch memberships, err := tx.MembershipsOf(ctx, user.ID); {
	case err != nil:
		return uuid.Nil, err
	case followed >= 0:
		return invitations[followed].OrganizationID, nil
	case len(memberships) > 0:
		return memberships[0].OrganizationID, nil
	case len(invitations) > 0:
		// They have nowhere else to go, so this is what they came for.
		return invitations[0].OrganizationID, joinInvited(ctx, r, tx, user, invitations[0])
	}
	return uuid.Nil, fault.New(fault.Forbidden, "identity.member_of_none", "Email", v.Email)
}

func joinInvited(ctx context.Context, r *op.Request, tx *store.Tx, user db.User, invitation db.Invitation) error {
	if _, err := tx.DeleteInvitation(ctx, invitation.OrganizationID, invitation.ID); err != nil {
		return err
	}
	return joinUnlessMember(ctx, r, tx, user, invitation.OrganizationID, invitation.Role, "by invitation")
}

func (a Admission) joinByDomain(ctx context.Context, r *op.Request, tx *store.Tx, user db.User, email string) error {
	if !slices.Contains(a.Domains, email[strings.LastIndex(email, "@")+1:]) {
		return nil
	}
	if removed, err := tx.WasRemoved(ctx, a.Organization, user.ID); err != nil || removed {
		return err
	}
	return joinUnlessMember(ctx, r, tx, user, a.Organization, a.Role, "by domain")
}

// joinUnlessMember leaves someone who is a member already as they are.
func joinUnlessMember(ctx context.Context, r *op.Request, tx *store.Tx, user db.User, organization uuid.UUID, role Role, how string) error {
	if _, err := tx.Member(ctx, organization, user.ID); !store.NoRows(err) {
		return err
	}
	if err := addMember(ctx, tx, organization, user.ID, role); err != nil {
		return err
	}
	return op.Record(ctx, tx, unverifiedActor(r, user.Email, organization), "join_by_single_sign_on", user.ID, fmt.Sprintf("%s as %s, %s", user.Email, role, how))
}

func (a Admission) syncGroups(ctx context.Context, r *op.Request, tx *store.Tx, user db.User, names []string) error {
	if !a.SyncsGroups {
		return nil
	}
	if _, err := tx.Member(ctx, a.Organization, user.ID); store.NoRows(err) {
		return nil
	} else if err != nil {
		return err
	}
	joined, err := tx.JoinClaimedGroups(ctx, user.ID, a.Organization, names)
	if err != nil {
		return err
	}
	left, err := tx.LeaveUnclaimedGroups(ctx, user.ID, a.Organization, names)
	if err != nil || len(joined)+len(left) == 0 {
		return err
	}
	tx.ChangesAuthority()
	detail := fmt.Sprintf("%s joined %s, left %s", user.Email, summarizeIDs(joined), summarizeIDs(left))
	return op.Record(ctx, tx, unverifiedActor(r, user.Email, a.Organization), "sync_groups", user.ID, detail)
}

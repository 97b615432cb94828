package identity

import (
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
)

// The operations on members.
var (
	ListMembers = op.Operation[op.Page, op.List[Member]]{
		Name:     "list_members",
		Summary:  "List the organization's members.",
		Route:    "GET /members",
		Needs:    []op.Permission{op.MembersView},
		ReadOnly: true,
	}
	ChangeRole = op.Operation[ChangeRoleInput, Member]{
		Name:    "change_role",
		Summary: "Give a member another role.",
		Route:   "PATCH /members/{id}",
		Needs:   []op.Permission{op.RolesManage},
	}
	RemoveMember = op.Operation[op.ByID, op.Nothing]{
		Name:    "remove_member",
		Summary: "Remove a member, with their API keys and the links that they issued.",
		Route:   "DELETE /members/{id}",
		Status:  http.StatusNoContent,
		Needs:   []op.Permission{op.MembersManage},
	}
)

// Member is a person in an organization.
type Member struct {
	ID       uuid.UUID `json:"id" doc:"The person's id, as in /me."`
	Email    string    `json:"email"`
	Role     Role      `json:"role"`
	JoinedAt time.Time `json:"joined_at"`
}

// ChangeRoleInput names a member and their new role.
type ChangeRoleInput struct {
	ID   uuid.UUID `json:"id" path:"id"`
	Role Role      `json:"role" enum:"owner,admin,builder,operator,member,viewer"`
}

func viewMember(row store.ListMembersRow) Member {
	return Member{ID: row.ID, Email: row.Email, Role: Role(row.Role), JoinedAt: row.CreatedAt}
}

func (s *Service) listMembers(ctx context.Context, r *op.Request, page op.Page) (op.List[Member], error) {
	rows, err := s.db.ListMembers(ctx, r.Actor.OrganizationID, page.Offset, page.Size())
	if err != nil {
		return op.List[Member]{}, err
	}
	count, err := s.db.CountMembers(ctx, r.Actor.OrganizationID)
	return op.List[Member]{Items: op.Map(rows, viewMember), Total: count.Members}, err
}

func (s *Service) changeRole(ctx context.Context, r *op.Request, in ChangeRoleInput) (out Member, err error) {
	err = commitHolding(ctx, r, op.RolesManage, func(tx *store.Tx, actor op.Actor) error {
		member, err := memberInReach(ctx, r, tx, actor, in.ID)
		if err != nil {
			return err
		}
		if err := checkRank(actor, in.Role); err != nil {
			return err
		}
		r.About(member.ID, "%s from %s to %s", member.Email, member.Role, in.Role)
		out = Member{ID: member.ID, Email: member.Email, Role: in.Role, JoinedAt: member.CreatedAt}
		if Role(member.Role) == in.Role {
			return nil
		}
		if err := vacateRole(ctx, tx, actor.OrganizationID, member); err != nil {
			return err
		}
		return tx.SetRole(ctx, string(in.Role), actor.OrganizationID, member.ID)
	})
	return out, err
}

func (s *Service) removeMember(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, commitHolding(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		member, err := memberInReach(ctx, r, tx, actor, in.ID)
		if err != nil {
			return err
		}
		if err := vacateRole(ctx, tx, actor.OrganizationID, member); err != nil {
			return err
		}
		// Their keys and sessions go with it, by cascade.
		return tx.DeleteMembership(ctx, actor.OrganizationID, member.ID)
	})
}

// memberInReach finds a member whom the actor may act on, and makes them the request's subject.
func memberInReach(ctx context.Context, r *op.Request, tx *store.Tx, actor op.Actor, id uuid.UUID) (store.MemberRow, error) {
	member, err := tx.Member(ctx, actor.OrganizationID, id)
	if err != nil {
		return member, store.OrMissing(err, "member")
	}
	r.About(member.ID, "%s", member.Email)
	return member, checkRank(actor, Role(member.Role))
}

func addMember(ctx context.Context, tx *store.Tx, organization, user uuid.UUID, role Role) error {
	tx.ChangesAuthority()
	// A reset link issued by another organization must not become a way into this one.
	if err := tx.DeletePasswordResetsInvolving(ctx, user); err != nil {
		return err
	}
	return tx.CreateMembership(ctx, organization, user, string(role))
}

// vacateRole precedes a change of role or a removal. It deletes the links that were allowed because of the role: those
// that the member issued, and one that would reset their own password.
func vacateRole(ctx context.Context, tx *store.Tx, organization uuid.UUID, member store.MemberRow) error {
	count, err := tx.CountMembers(ctx, organization)
	if err != nil {
		return err
	}
	if Role(member.Role) == RoleOwner && count.Owners == 1 {
		return fault.New(fault.Conflict, "%s is the only owner. Make someone else an owner first.", member.Email)
	}
	tx.ChangesAuthority()
	if err := tx.DeleteInvitationsBy(ctx, organization, member.ID); err != nil {
		return err
	}
	return tx.DeletePasswordResetsInvolving(ctx, member.ID)
}

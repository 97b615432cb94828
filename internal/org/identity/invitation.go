package identity

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/notify"
)

const invitationLifetime = 7 * 24 * time.Hour

// The operations on invitations.
var (
	InviteMember = op.Operation[InviteMemberInput, NewInvitation]{
		Name:    "invite_member",
		Summary: "Invite an e-mail address to the organization, in place of any earlier invitation to it.",
		Route:   "POST /invitations",
		Status:  http.StatusCreated,
		Needs:   []op.Permission{op.MembersManage},
		Tool: &op.Tool{
			Destructive: true,
			OpenWorld:   true,
			Description: "Invite an e-mail address with a role, in place of any earlier invitation to it. " +
				"You never get the link: if mailed is false, they can join only by single sign-on, " +
				"or by a link from an administrator.",
		},
	}
	ListInvitations = op.Operation[op.Page, op.List[Invitation]]{
		Name:     "list_invitations",
		Summary:  "List the invitations that can still be accepted.",
		Route:    "GET /invitations",
		Needs:    []op.Permission{op.MembersManage},
		ReadOnly: true,
	}
	RevokeInvitation = op.Operation[op.ByID, op.Nothing]{
		Name:    "revoke_invitation",
		Summary: "Withdraw an invitation.",
		Route:   "DELETE /invitations/{id}",
		Status:  http.StatusNoContent,
		Needs:   []op.Permission{op.MembersManage},
	}
	CheckInvitation = op.Operation[TokenInput, InvitationPreview]{
		Name:     "check_invitation",
		Summary:  "Find out whether an invitation link still works, and whom it invites.",
		Route:    "POST /invitations/check",
		Access:   op.Anyone,
		ReadOnly: true,
	}
	AcceptInvitation = op.Operation[AcceptInvitationInput, SignedIn]{
		Name:    "accept_invitation",
		Summary: "Join an organization by invitation, and sign in.",
		Route:   "POST /invitations/accept",
		Access:  op.Anyone,
	}
)

// Invitation is an open offer of a role.
type Invitation struct {
	ID        uuid.UUID `json:"id"`
	Email     string    `json:"email"`
	Role      Role      `json:"role"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
}

// NewInvitation is an invitation with its link, which is shown once.
type NewInvitation struct {
	Invitation
	Token  string `json:"token,omitzero" doc:"Given only to a signed-in person."`
	URL    string `json:"url,omitzero" doc:"Given only to a signed-in person."`
	Mailed bool   `json:"mailed" doc:"Whether the link is also on its way by mail."`
}

// InvitationPreview is what the holder of a link learns before accepting.
type InvitationPreview struct {
	Email            string `json:"email"`
	Role             Role   `json:"role"`
	OrganizationName string `json:"organization_name"`
	HasAccount       bool   `json:"has_account" doc:"Whether accepting takes an existing password rather than a new one."`
}

// InviteMemberInput says whom to invite, and as what.
type InviteMemberInput struct {
	Email string `json:"email"`
	Role  Role   `json:"role" enum:"owner,admin,builder,operator,member,viewer" doc:"Any but member and viewer needs roles:manage too."`
}

// AcceptInvitationInput is an invitation's token and the invited person's password.
type AcceptInvitationInput struct {
	Token    string `json:"token" maxLength:"200" doc:"The token in the link."`
	Password string `json:"password" maxLength:"1024" doc:"The account's password, or a new one of 10 characters or more if there is no account yet."`
}

func viewInvitation(row db.Invitation) Invitation {
	return Invitation{ID: row.ID, Email: row.Email, Role: row.Role, CreatedAt: row.CreatedAt, ExpiresAt: row.ExpiresAt}
}

func (s *Service) inviteMember(ctx context.Context, r *op.Request, in InviteMemberInput) (NewInvitation, error) {
	var problems fault.Fields
	in.Email = cleanEmail(&problems, in.Email)
	if err := problems.Err(); err != nil {
		return NewInvitation{}, err
	}
	token, hash := newToken()
	link := s.linkTo("/invitation", token)

	var created NewInvitation
	// Whoever holds the link can become a signed-in person, and then approve calls. So a key never gets the link.
	if r.Actor.Kind == op.Person {
		created.Token = token
		created.URL = link
	}
	err := commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		if err := checkInvitable(ctx, tx, actor, in); err != nil {
			return err
		}
		if err := tx.DeleteInvitationTo(ctx, actor.OrganizationID, in.Email); err != nil {
			return fmt.Errorf("delete the earlier invitation: %w", err)
		}
		row, err := tx.CreateInvitation(ctx, db.CreateInvitationParams{
			ID:             store.NewID(),
			OrganizationID: actor.OrganizationID,
			InvitedBy:      actor.UserID,
			Email:          in.Email,
			Role:           in.Role,
			TokenHash:      hash,
			ExpiresAt:      time.Now().Add(invitationLifetime),
		})
		if err != nil {
			return fmt.Errorf("create the invitation: %w", err)
		}
		r.About(row.ID, "%s as %s", in.Email, in.Role)
		created.Invitation = viewInvitation(row)
		created.Mailed, err = s.mailInvitation(ctx, tx, actor, created.Invitation, link)
		return err
	})
	return created, err
}

// mailInvitation queues a mail with the link. It reports false if the deployment sends no mail.
func (s *Service) mailInvitation(
	ctx context.Context, tx *store.Tx, inviter op.Actor, invitation Invitation, link string,
) (bool, error) {
	if s.notices == nil {
		return false, nil
	}
	sender, err := profileOf(ctx, tx.Queries, inviter)
	if err != nil {
		return false, err
	}
	invitee, err := tx.UserByEmail(ctx, invitation.Email)
	if err != nil && !store.NoRows(err) {
		return false, fmt.Errorf("read the invited user: %w", err)
	}
	// Someone who has chosen no language most likely speaks the sender's language.
	language := cmp.Or(invitee.Language, sender.Language)
	return s.notices.Invite(ctx, tx, notify.Invitation{
		ID:               invitation.ID,
		Organization:     inviter.OrganizationID,
		OrganizationName: sender.OrganizationName,
		By:               inviter.Label,
		To:               invitation.Email,
		Role:             nameOfRole(invitation.Role),
		URL:              link,
		ExpiresAt:        invitation.ExpiresAt,
		Language:         language,
	})
}

// checkInvitable refuses a role that the actor may not give, and an address that already belongs to a member.
func checkInvitable(ctx context.Context, tx *store.Tx, actor op.Actor, in InviteMemberInput) error {
	isPrivileged := in.Role != RoleMember && in.Role != RoleViewer
	if isPrivileged && !actor.Can(op.RolesManage) {
		return op.Lacks(op.RolesManage)
	}
	if err := checkRank(actor, in.Role); err != nil {
		return err
	}
	isMember, err := tx.IsMemberByEmail(ctx, actor.OrganizationID, in.Email)
	if err != nil {
		return fmt.Errorf("look for a member with the address: %w", err)
	}
	if isMember {
		return fault.New(fault.Conflict, "identity.already_member", "Email", in.Email)
	}
	// A new invitation revokes an earlier invitation to the address, so the actor needs the rank to revoke it.
	earlierRole, err := tx.InvitedRole(ctx, actor.OrganizationID, in.Email)
	if store.NoRows(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("read the earlier invitation: %w", err)
	}
	return checkRank(actor, earlierRole)
}

func (s *Service) listInvitations(ctx context.Context, r *op.Request, page op.Page) (op.List[Invitation], error) {
	rows, err := s.db.ListInvitations(ctx, r.Actor.OrganizationID, page.Offset, page.Size())
	if err != nil {
		return op.List[Invitation]{}, fmt.Errorf("list the invitations: %w", err)
	}
	total, err := s.db.CountInvitations(ctx, r.Actor.OrganizationID)
	if err != nil {
		return op.List[Invitation]{}, fmt.Errorf("count the invitations: %w", err)
	}
	return op.List[Invitation]{Items: op.Map(rows, viewInvitation), Total: total}, nil
}

func (s *Service) revokeInvitation(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		revoked, err := tx.DeleteInvitation(ctx, actor.OrganizationID, in.ID)
		if err != nil {
			return store.OrMissing(err, "invitation")
		}
		r.About(in.ID, "%s as %s", revoked.Email, revoked.Role)
		// A refusal rolls the deletion back.
		return checkRank(actor, revoked.Role)
	})
}

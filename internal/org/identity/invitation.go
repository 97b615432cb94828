package identity

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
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
			Destructive: true, OpenWorld: true,
			Description: "Invite an e-mail address with a role, in place of any earlier invitation to it. You never get the " +
				"link: if mailed is false, they can join only by single sign-on, or by a link from an " +
				"administrator.",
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

func (s *Service) inviteMember(ctx context.Context, r *op.Request, in InviteMemberInput) (out NewInvitation, err error) {
	var problems fault.Fields
	in.Email = cleanEmail(&problems, in.Email)
	if err := problems.Err(); err != nil {
		return out, err
	}
	token, hash := newToken()
	// Whoever holds the link can become a person, who can approve calls. A key must not get there.
	if r.Actor.Kind == op.Person {
		out.Token, out.URL = token, s.linkTo("/invitation", token)
	}
	err = commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		if in.Role != RoleMember && in.Role != RoleViewer && !actor.Can(op.RolesManage) {
			return op.Lacks(op.RolesManage)
		}
		if err := checkInvitable(ctx, tx, actor, in); err != nil {
			return err
		}
		if err := tx.DeleteInvitationTo(ctx, actor.OrganizationID, in.Email); err != nil {
			return err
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
		out.Invitation = viewInvitation(row)
		r.About(row.ID, "%s as %s", in.Email, in.Role)
		if err != nil || s.notices == nil {
			return err
		}
		out.Mailed, err = s.mailInvitation(ctx, tx, actor, out.Invitation, token)
		return err
	})
	return out, err
}

func (s *Service) mailInvitation(ctx context.Context, tx *store.Tx, by op.Actor, i Invitation, token string) (mailed bool, err error) {
	sender, err := profileOf(ctx, tx.Queries, by)
	if err != nil {
		return false, err
	}
	// Someone who has chosen no language most likely shares the sender's.
	invited, err := tx.UserByEmail(ctx, i.Email)
	if err != nil && !store.NoRows(err) {
		return false, err
	}
	return s.notices.Invite(ctx, tx, notify.Invitation{
		ID: i.ID, Organization: by.OrganizationID, OrganizationName: sender.OrganizationName, By: by.Label, To: i.Email, Role: nameOfRole(i.Role),
		URL: s.linkTo("/invitation", token), ExpiresAt: i.ExpiresAt, Language: cmp.Or(invited.Language, sender.Language),
	})
}

func checkInvitable(ctx context.Context, tx *store.Tx, actor op.Actor, in InviteMemberInput) error {
	if err := checkRank(actor, in.Role); err != nil {
		return err
	}
	switch member, err := tx.IsMemberByEmail(ctx, actor.OrganizationID, in.Email); {
	case err != nil:
		return err
	case member:
		return fault.New(fault.Conflict, "identity.already_member", "Email", in.Email)
	}
	// Replacing an invitation revokes it.
	earlier, err := tx.InvitedRole(ctx, actor.OrganizationID, in.Email)
	if store.NoRows(err) {
		return nil
	} else if err != nil {
		return err
	}
	return checkRank(actor, earlier)
}

func (s *Service) listInvitations(ctx context.Context, r *op.Request, page op.Page) (op.List[Invitation], error) {
	rows, err := s.db.ListInvitations(ctx, r.Actor.OrganizationID, page.Offset, page.Size())
	if err != nil {
		return op.List[Invitation]{}, err
	}
	total, err := s.db.CountInvitations(ctx, r.Actor.OrganizationID)
	return op.List[Invitation]{Items: op.Map(rows, viewInvitation), Total: total}, err
}

func (s *Service) revokeInvitation(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		revoked, err := tx.DeleteInvitation(ctx, actor.OrganizationID, in.ID)
		if err != nil {
			return store.OrMissing(err, "invitation")
		}
		r.About(in.ID, "%s as %s", revoked.Email, revoked.Role)
		return checkRank(actor, revoked.Role)
	})
}

func (s *Service) checkInvitation(ctx context.Context, _ *op.Request, in TokenInput) (InvitationPreview, error) {
	invitation, err := findInvitation(ctx, s.db.Queries, in.Token)
	if err != nil {
		return InvitationPreview{}, err
	}
	user, err := s.userOrPlaceholder(ctx, invitation.Email)
	return InvitationPreview{
		Email:            invitation.Email,
		Role:             invitation.Role,
		OrganizationName: invitation.OrganizationName,
		HasAccount:       user.ID != uuid.Nil,
	}, err
}

// InvitationID is the id of the invitation that a link's token opens.
func (s *Service) InvitationID(ctx context.Context, token string) (uuid.UUID, error) {
	invitation, err := findInvitation(ctx, s.db.Queries, token)
	return invitation.ID, err
}

func findInvitation(ctx context.Context, q *db.Queries, token string) (db.InvitationByTokenRow, error) {
	invitation, err := q.InvitationByToken(ctx, Digest(token))
	if store.NoRows(err) {
		return invitation, invalidLink(i18n.New("identity.ask_for_invitation"))
	}
	return invitation, err
}

func (s *Service) acceptInvitation(ctx context.Context, r *op.Request, in AcceptInvitationInput) (out SignedIn, err error) {
	if s.passwordsOff {
		return out, errPasswordsOff
	}
	invitation, err := findInvitation(ctx, s.db.Queries, in.Token)
	if err != nil {
		return out, err
	}
	r.Actor = unverifiedActor(r, invitation.Email, invitation.OrganizationID)
	r.About(invitation.ID, "%s as %s", invitation.Email, invitation.Role)
	user, err := s.inviteeAccount(ctx, r.Actor, invitation.Email, in.Password)
	if err != nil {
		return out, err
	}
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		// It may have been used or withdrawn while the password was being hashed.
		if _, err := findInvitation(ctx, tx.Queries, in.Token); err != nil {
			return err
		}
		if _, err := tx.DeleteInvitation(ctx, invitation.OrganizationID, invitation.ID); err != nil {
			return err
		}
		if user.ID == uuid.Nil {
			user, err = tx.CreateUser(ctx, db.CreateUserParams{ID: store.NewID(), Email: user.Email, PasswordHash: user.PasswordHash})
			if store.Duplicate(err) {
				return accountChanged()
			} else if err != nil {
				return err
			}
		}
		if err := addMember(ctx, tx, invitation.OrganizationID, user.ID, invitation.Role); err != nil {
			return err
		}
		out, err = startSession(ctx, r, tx, user, invitation.OrganizationID)
		return err
	})
	return out, err
}

// inviteeAccount returns the account that the password opens or, if the address has none, one to create, which has no id yet.
// The inviter has seen the link, so the link alone must not open an account.
func (s *Service) inviteeAccount(ctx context.Context, from op.Actor, email, password string) (db.User, error) {
	user, err := s.userOrPlaceholder(ctx, email)
	if err != nil {
		return user, err
	}
	if user.ID == uuid.Nil {
		user.PasswordHash, err = s.hashNewPassword(ctx, "password", password)
		return user, err
	}
	if user.PasswordHash == "" {
		return user, fault.New(fault.Unauthenticated, "identity.accept_through_sso", "Email", email)
	}
	if right, err := s.verifyPassword(ctx, from, user, password); err != nil || right {
		return user, err
	}
	return user, fault.New(fault.Unauthenticated, "identity.enter_existing_password", "Email", email)
}

package identity

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// The operations on one's own account.
var (
	GetMe = op.Operation[op.Nothing, Profile]{
		Name:     "get_me",
		Summary:  "Show who is asking, in which organization, and what they may do.",
		Route:    "GET /me",
		ReadOnly: true,
		Tool: &op.Tool{
			Name: "whoami",
			Description: "Show whom you act for: their organization, role, language and profile, and the permissions that " +
				"you hold. Call it to learn why another tool was refused.",
		},
	}
	ChangePassword = op.Operation[ChangePasswordInput, op.Nothing]{
		Name:    "change_password",
		Summary: "Change your password, end your other sessions, and disconnect your MCP clients.",
		Route:   "POST /me/password",
		Access:  op.InPerson,
	}
)

// Profile is a person, or a key's holder, as they act in one organization.
type Profile struct {
	ID               uuid.UUID       `json:"id"`
	Email            string          `json:"email"`
	OrganizationID   uuid.UUID       `json:"organization_id"`
	OrganizationName string          `json:"organization_name"`
	Role             Role            `json:"role"`
	Permissions      []op.Permission `json:"permissions" doc:"For a key or an MCP client, those of its scopes that the role allows."`
	DeploymentAdmin  bool            `json:"deployment_admin"`
	HasPassword      bool            `json:"has_password" doc:"False for an account that only single sign-on opens."`
	Organizations    []Organization  `json:"organizations" doc:"All that the person belongs to. A key sees only its own."`
	About
}

// ChangePasswordInput proves the old password and gives the new one.
type ChangePasswordInput struct {
	CurrentPassword string `json:"current_password" maxLength:"1024"`
	NewPassword     string `json:"new_password" doc:"10 to 1024 characters."`
}

func (s *Service) getMe(ctx context.Context, r *op.Request, _ op.Nothing) (Profile, error) {
	return profileOf(ctx, s.db.Queries, r.Actor)
}

func profileOf(ctx context.Context, q *db.Queries, actor op.Actor) (Profile, error) {
	memberships, err := q.MembershipsOf(ctx, actor.UserID)
	if err != nil {
		return Profile{}, err
	}
	user, err := q.UserByID(ctx, actor.UserID)
	if err != nil {
		return Profile{}, err
	}
	profile := Profile{
		About:           aboutOf(user),
		ID:              actor.UserID,
		Email:           actor.Email,
		OrganizationID:  actor.OrganizationID,
		Role:            actor.Role,
		Permissions:     actor.Permissions,
		DeploymentAdmin: actor.DeploymentAdmin,
	}
	for _, m := range memberships {
		current := m.OrganizationID == actor.OrganizationID
		if current {
			profile.OrganizationName, profile.HasPassword = m.Name, m.HasPassword
		}
		if current || actor.Kind == op.Person {
			profile.Organizations = append(profile.Organizations, Organization{ID: m.OrganizationID, Name: m.Name, Role: m.Role})
		}
	}
	return profile, nil
}

func (s *Service) changePassword(ctx context.Context, r *op.Request, in ChangePasswordInput) (out op.Nothing, err error) {
	r.About(r.Actor.UserID, "%s", r.Actor.Email)
	user, err := s.db.UserByID(ctx, r.Actor.UserID)
	if err != nil {
		return out, err
	}
	if user.PasswordHash == "" {
		return out, fault.New(fault.Conflict, "identity.has_no_password")
	}
	switch right, err := s.verifyPassword(ctx, r.Actor, user, in.CurrentPassword); {
	case err != nil:
		return out, err
	case !right:
		return out, fault.Invalid("current_password", "identity.wrong_current_password")
	}
	hash, err := s.hashNewPassword(ctx, "new_password", in.NewPassword)
	if err != nil {
		return out, err
	}
	return out, commitLocked(ctx, r, func(tx *store.Tx) error {
		return replacePassword(ctx, tx, user, hash, r.Actor.SessionID)
	})
}

// replacePassword also ends what the old password may have been used to obtain: reset links, the grants of MCP
// clients, and every session but the one to keep.
func replacePassword(ctx context.Context, tx *store.Tx, user db.User, hash string, keep uuid.UUID) error {
	replaced, err := tx.ReplacePassword(ctx, hash, user.ID, user.PasswordHash)
	if err != nil {
		return err
	}
	if replaced == 0 {
		return accountChanged()
	}
	if err := tx.DeletePasswordResetsInvolving(ctx, user.ID); err != nil {
		return err
	}
	if ended, err := tx.DeleteClientGrantsOf(ctx, user.ID); err != nil {
		return err
	} else if ended > 0 {
		tx.ChangesAuthority()
	}
	return tx.DeleteOtherSessions(ctx, user.ID, keep)
}

func (s *Service) hashNewPassword(ctx context.Context, field, password string) (string, error) {
	var problems fault.Fields
	checkNewPassword(&problems, field, password)
	if err := problems.Err(); err != nil {
		return "", err
	}
	return s.hashPassword(ctx, password)
}

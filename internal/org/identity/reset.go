package identity

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/audit"
)

const resetLifetime = 24 * time.Hour

// The operations on password-reset links.
var (
	CreatePasswordReset = op.Operation[op.ByID, PasswordReset]{
		Name:    "create_password_reset",
		Summary: "Make a link with which a member sets a new password.",
		Route:   "POST /members/{id}/password-reset",
		Status:  http.StatusCreated,
		Access:  op.InPerson,
		Needs:   []op.Permission{op.MembersManage},
	}
	CheckPasswordReset = op.Operation[TokenInput, PasswordResetPreview]{
		Name:     "check_password_reset",
		Summary:  "Find out whether a password-reset link still works, and for whom.",
		Route:    "POST /auth/reset-password/check",
		Access:   op.Anyone,
		ReadOnly: true,
	}
	ResetPassword = op.Operation[ResetPasswordInput, SignedIn]{
		Name:    "reset_password",
		Summary: "Use a link to set a new password, end every session, disconnect every MCP client, and sign in.",
		Route:   "POST /auth/reset-password",
		Access:  op.Anyone,
	}
)

// PasswordReset is a link that sets a person's password. It is shown once.
type PasswordReset struct {
	Email     string    `json:"email"`
	Token     string    `json:"token"`
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// PasswordResetPreview is what the holder of a link learns before using it.
type PasswordResetPreview struct {
	Email string `json:"email"`
}

// ResetPasswordInput is a link's token and the new password.
type ResetPasswordInput struct {
	Token    string `json:"token" maxLength:"200" doc:"The token in the link."`
	Password string `json:"password" doc:"10 to 1024 characters."`
}

// Recover returns a password-reset link for any account, and lifts its sign-in throttle. It asks for no authority: its
// caller has the database.
func (s *Service) Recover(ctx context.Context, email string) (link string, err error) {
	email = normalizeEmail(email)
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := lockAccess(ctx, tx); err != nil {
			return err
		}
		user, err := tx.UserByEmail(ctx, email)
		if store.NoRows(err) {
			return fault.New(fault.NotFound, "identity.no_such_account", "Address", fmt.Sprintf("%q", email))
		} else if err != nil {
			return err
		}
		reset, err := s.issueReset(ctx, tx, user.ID, user.Email, nil)
		if err != nil {
			return err
		}
		link = reset.URL
		if err := tx.ForgetSignInAttempts(ctx, Digest(user.Email)); err != nil {
			return err
		}
		return auditRecovery(ctx, tx, user)
	})
	return link, err
}

// auditRecovery tells every organization that the link opens, or the first organization if it opens none.
func auditRecovery(ctx context.Context, tx *store.Tx, user db.User) error {
	memberships, err := tx.MembershipsOf(ctx, user.ID)
	if err != nil {
		return err
	}
	organizations := op.Map(memberships, func(m db.MembershipsOfRow) uuid.UUID { return m.OrganizationID })
	if len(organizations) == 0 {
		first, err := tx.FirstOrganization(ctx)
		if err != nil {
			return err
		}
		organizations = append(organizations, first)
	}
	for _, organization := range organizations {
		if err := audit.RecordCommand(ctx, tx, organization, "sluice recover", "recover", user); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) createPasswordReset(ctx context.Context, r *op.Request, in op.ByID) (out PasswordReset, err error) {
	err = commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		member, err := findManageableMember(ctx, r, tx, actor, in.ID)
		if err != nil {
			return err
		}
		if err := checkResettable(ctx, tx, actor, member); err != nil {
			return err
		}
		out, err = s.issueReset(ctx, tx, member.ID, member.Email, &actor.UserID)
		return err
	})
	return out, err
}

// checkResettable keeps a link, which its issuer can use too, from opening more than the issuer administers.
func checkResettable(ctx context.Context, tx *store.Tx, actor op.Actor, member db.Member) error {
	memberships, err := tx.MembershipsOf(ctx, member.ID)
	if err != nil {
		return err
	}
	issuer, err := tx.SSOIssuerOf(ctx, member.ID)
	switch {
	case err != nil:
		return err
	case member.ServiceAccount:
		return fault.New(fault.Conflict, "identity.service_has_no_password")
	case member.ID == actor.UserID:
		// Or a borrowed session could replace the password without knowing it.
		return fault.New(fault.Conflict, "identity.own_account")
	case !actor.DeploymentAdmin && (member.DeploymentAdmin || len(memberships) > 1):
		return fault.New(fault.Forbidden, "identity.access_beyond", "Email", member.Email)
	case !actor.DeploymentAdmin && issuer != "":
		return fault.New(fault.Forbidden, "identity.uses_sso", "Email", member.Email)
	}
	return nil
}

func (s *Service) issueReset(ctx context.Context, tx *store.Tx, user uuid.UUID, email string, issuer *uuid.UUID) (PasswordReset, error) {
	token, hash := newToken()
	reset := PasswordReset{Email: email, Token: token, URL: s.linkTo("/reset-password", token), ExpiresAt: time.Now().Add(resetLifetime)}
	return reset, tx.CreatePasswordReset(ctx, db.CreatePasswordResetParams{
		UserID: user, IssuedBy: issuer, TokenHash: hash, ExpiresAt: reset.ExpiresAt,
	})
}

func (s *Service) checkPasswordReset(ctx context.Context, _ *op.Request, in TokenInput) (PasswordResetPreview, error) {
	user, err := userToReset(ctx, s.db.Queries, in.Token)
	return PasswordResetPreview{Email: user.Email}, err
}

func userToReset(ctx context.Context, q *db.Queries, token string) (db.User, error) {
	user, err := q.UserByPasswordReset(ctx, Digest(token))
	if store.NoRows(err) {
		return user, invalidLink(i18n.New("identity.ask_for_reset"))
	}
	return user, err
}

func (s *Service) resetPassword(ctx context.Context, r *op.Request, in ResetPasswordInput) (out SignedIn, err error) {
	// Checked here too, so that a stranger cannot have passwords hashed.
	if _, err := userToReset(ctx, s.db.Queries, in.Token); err != nil {
		return out, err
	}
	hash, err := s.hashNewPassword(ctx, "password", in.Password)
	if err != nil {
		return out, err
	}
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		user, err := userToReset(ctx, tx.Queries, in.Token)
		if err != nil {
			return err
		}
		r.About(user.ID, "%s", user.Email)
		if err := replacePassword(ctx, tx, user, hash, uuid.Nil); err != nil {
			return err
		}
		if err := tx.ForgetSignInAttempts(ctx, Digest(user.Email)); err != nil {
			return err
		}
		// The account is now its new password's, so whoever has that can link it again, under another subject too.
		if err := tx.UnlinkSSOIdentity(ctx, user.ID); err != nil {
			return err
		}
		user.PasswordHash = hash
		out, err = signInAfterReset(ctx, r, tx, user)
		return err
	})
	return out, err
}

// signInAfterReset starts no session for a former member, who needs the password only to accept an invitation.
func signInAfterReset(ctx context.Context, r *op.Request, tx *store.Tx, user db.User) (SignedIn, error) {
	memberships, err := tx.MembershipsOf(ctx, user.ID)
	if err != nil {
		return SignedIn{}, err
	}
	if len(memberships) > 0 {
		return startSession(ctx, r, tx, user, memberships[0].OrganizationID)
	}
	first, err := tx.FirstOrganization(ctx)
	r.Actor = unverifiedActor(r, user.Email, first)
	return SignedIn{Profile: Profile{ID: user.ID, Email: user.Email}}, err
}

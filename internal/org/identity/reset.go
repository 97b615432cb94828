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

func (s *Service) createPasswordReset(ctx context.Context, r *op.Request, in op.ByID) (PasswordReset, error) {
	var reset PasswordReset
	err := commitWithPermission(ctx, r, op.MembersManage, func(tx *store.Tx, actor op.Actor) error {
		member, err := findManageableMember(ctx, r, tx, actor, in.ID)
		if err != nil {
			return err
		}
		if err := checkResettable(ctx, tx, actor, member); err != nil {
			return err
		}
		reset, err = s.issueReset(ctx, tx, member.ID, member.Email, &actor.UserID)
		return err
	})
	return reset, err
}

// checkResettable decides whether an actor may issue a reset link for a member. The actor could use the link
// themselves, so the account must not open anything beyond what the actor administers.
func checkResettable(ctx context.Context, tx *store.Tx, actor op.Actor, member db.Member) error {
	memberships, err := tx.MembershipsOf(ctx, member.ID)
	if err != nil {
		return fmt.Errorf("list the member's organizations: %w", err)
	}
	ssoIssuer, err := tx.SSOIssuerOf(ctx, member.ID)
	if err != nil {
		return fmt.Errorf("read the member's single sign-on link: %w", err)
	}
	hasAccessElsewhere := member.DeploymentAdmin || len(memberships) > 1
	switch {
	case member.ServiceAccount:
		return fault.New(fault.Conflict, "identity.service_has_no_password")
	case member.ID == actor.UserID:
		// Otherwise someone with a borrowed session could replace the password without knowing it.
		return fault.New(fault.Conflict, "identity.own_account")
	case actor.DeploymentAdmin:
		return nil
	case hasAccessElsewhere:
		return fault.New(fault.Forbidden, "identity.access_beyond", "Email", member.Email)
	case ssoIssuer != "":
		return fault.New(fault.Forbidden, "identity.uses_sso", "Email", member.Email)
	}
	return nil
}

// issueReset creates a reset link for a user, in place of any earlier link. The issuer is nil for the command line.
func (s *Service) issueReset(
	ctx context.Context, tx *store.Tx, user uuid.UUID, email string, issuer *uuid.UUID,
) (PasswordReset, error) {
	token, hash := newToken()
	expiresAt := time.Now().Add(resetLifetime)
	err := tx.CreatePasswordReset(ctx, db.CreatePasswordResetParams{
		UserID:    user,
		IssuedBy:  issuer,
		TokenHash: hash,
		ExpiresAt: expiresAt,
	})
	if err != nil {
		return PasswordReset{}, fmt.Errorf("create the reset link: %w", err)
	}
	return PasswordReset{Email: email, Token: token, URL: s.linkTo("/reset-password", token), ExpiresAt: expiresAt}, nil
}

func (s *Service) checkPasswordReset(ctx context.Context, _ *op.Request, in TokenInput) (PasswordResetPreview, error) {
	user, err := userToReset(ctx, s.db.Queries, in.Token)
	if err != nil {
		return PasswordResetPreview{}, err
	}
	return PasswordResetPreview{Email: user.Email}, nil
}

// userToReset returns the user whom a reset link is for, and refuses a link that no longer works.
func userToReset(ctx context.Context, q *db.Queries, token string) (db.User, error) {
	user, err := q.UserByPasswordReset(ctx, Digest(token))
	if store.NoRows(err) {
		return db.User{}, invalidLink(i18n.New("identity.ask_for_reset"))
	}
	if err != nil {
		return db.User{}, fmt.Errorf("read the reset link: %w", err)
	}
	return user, nil
}

func (s *Service) resetPassword(ctx context.Context, r *op.Request, in ResetPasswordInput) (SignedIn, error) {
	// The link is checked before the lock too, so that nobody without a link can make Sluice hash passwords.
	if _, err := userToReset(ctx, s.db.Queries, in.Token); err != nil {
		return SignedIn{}, err
	}
	hash, err := s.hashNewPassword(ctx, "password", in.Password)
	if err != nil {
		return SignedIn{}, err
	}
	var session SignedIn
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
			return fmt.Errorf("lift the sign-in throttle: %w", err)
		}
		// The account belongs to whoever knows the new password. They can link it to single sign-on again, even under
		// another subject.
		if err := tx.UnlinkSSOIdentity(ctx, user.ID); err != nil {
			return fmt.Errorf("unlink single sign-on: %w", err)
		}
		user.PasswordHash = hash
		session, err = signInAfterReset(ctx, r, tx, user)
		return err
	})
	return session, err
}

// signInAfterReset starts a session in the organization that the user joined first. A user who belongs to no
// organization gets no session: they need the password only to accept an invitation.
func signInAfterReset(ctx context.Context, r *op.Request, tx *store.Tx, user db.User) (SignedIn, error) {
	memberships, err := tx.MembershipsOf(ctx, user.ID)
	if err != nil {
		return SignedIn{}, fmt.Errorf("list the user's memberships: %w", err)
	}
	if len(memberships) > 0 {
		return startSession(ctx, r, tx, user, memberships[0].OrganizationID)
	}
	// The reset is audited all the same, in the deployment's first organization.
	first, err := tx.FirstOrganization(ctx)
	if err != nil {
		return SignedIn{}, fmt.Errorf("find the first organization: %w", err)
	}
	r.Actor = unverifiedActor(r, user.Email, first)
	return SignedIn{Profile: Profile{ID: user.ID, Email: user.Email}}, nil
}

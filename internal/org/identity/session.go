package identity

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const sessionLifetime = 14 * 24 * time.Hour

// The operations on sessions.
var (
	Login = op.Operation[LoginInput, SignedIn]{
		Name:    "login",
		Summary: "Sign in with an e-mail address and a password.",
		Route:   "POST /auth/login",
		Access:  op.Anyone,
	}
	Logout = op.Operation[op.Nothing, SignedOut]{
		Name:    "logout",
		Summary: "End this session.",
		Route:   "POST /auth/logout",
		Access:  op.InPerson,
	}
)

// ErrNoSession is the refusal of a session token that has expired, was ended or never existed.
var ErrNoSession error = fault.New(fault.Unauthenticated, "identity.session_ended")

var errPasswordsOff = fault.New(fault.Forbidden, "identity.passwords_off")

// LoginInput is what a person signs in with.
type LoginInput struct {
	Email    string `json:"email" maxLength:"320"`
	Password string `json:"password" maxLength:"1024"`
}

// SignedIn is the reply of an operation that starts a session.
type SignedIn struct {
	Profile
	// Token goes into the cookie and nowhere else. It is empty if the person has no organization to act in.
	Token     string    `json:"-"`
	ExpiresAt time.Time `json:"-"`
}

// SignedOut is the reply of an operation that ends the session.
type SignedOut struct{}

// BySession returns the person who holds a session token, as an actor in the given organization. If the organization is
// uuid.Nil, the session's own organization is used.
func (s *Service) BySession(ctx context.Context, token string, organization uuid.UUID) (op.Actor, error) {
	row, err := s.db.SessionByToken(ctx, Digest(token), organization)
	if store.NoRows(err) {
		return op.Actor{}, ErrNoSession
	}
	if err != nil {
		return op.Actor{}, fmt.Errorf("read the session: %w", err)
	}
	if organization != uuid.Nil && organization != row.Member.OrganizationID {
		return op.Actor{}, fault.New(fault.Unauthenticated, "identity.not_a_member")
	}
	actor, err := signedInActor(ctx, s.db.Queries, row.Member)
	if err != nil {
		return op.Actor{}, err
	}
	actor.SessionID = row.SessionID
	actor.Language = row.Language
	return actor, nil
}

// login checks the password even for an unknown address, so that the refusal does not show who has an account.
func (s *Service) login(ctx context.Context, r *op.Request, in LoginInput) (SignedIn, error) {
	if s.passwordsOff {
		return SignedIn{}, errPasswordsOff
	}
	user, err := s.userOrPlaceholder(ctx, normalizeEmail(in.Email))
	if err != nil {
		return SignedIn{}, err
	}
	memberships, err := s.db.MembershipsOf(ctx, user.ID)
	if err != nil {
		return SignedIn{}, fmt.Errorf("list the user's memberships: %w", err)
	}
	var organization uuid.UUID
	if len(memberships) > 0 {
		organization = memberships[0].OrganizationID
	}
	r.Actor = unverifiedActor(r, user.Email, organization)

	correct, err := s.verifyPassword(ctx, r.Actor, user, in.Password)
	if err != nil {
		return SignedIn{}, err
	}
	if !correct {
		return SignedIn{}, fault.New(fault.Unauthenticated, "identity.wrong_credentials")
	}
	if organization == uuid.Nil {
		return SignedIn{}, fault.New(fault.Unauthenticated, "identity.no_membership_left")
	}

	r.About(user.ID, "%s", user.Email)
	var session SignedIn
	err = r.Commit(ctx, func(tx *store.Tx) error {
		session, err = startSession(ctx, r, tx, user, organization)
		return err
	})
	return session, err
}

// userOrPlaceholder returns the user with an address. If there is none, it returns a user with only the address set.
func (s *Service) userOrPlaceholder(ctx context.Context, email string) (db.User, error) {
	user, err := s.db.UserByEmail(ctx, email)
	if store.NoRows(err) {
		return db.User{Email: email}, nil
	}
	if err != nil {
		return db.User{}, fmt.Errorf("read the user: %w", err)
	}
	return user, nil
}

// startSession signs in a user who has just proved who they are, and makes them the request's actor.
func startSession(
	ctx context.Context, r *op.Request, tx *store.Tx, user db.User, organization uuid.UUID,
) (SignedIn, error) {
	token, hash := newToken()
	expiresAt := time.Now().Add(sessionLifetime)
	created, err := tx.CreateSession(ctx, db.CreateSessionParams{
		ID:             store.NewID(),
		TokenHash:      hash,
		UserID:         user.ID,
		PasswordHash:   user.PasswordHash,
		OrganizationID: organization,
		ExpiresAt:      expiresAt,
	})
	if err != nil {
		return SignedIn{}, fmt.Errorf("create the session: %w", err)
	}
	if created == 0 {
		return SignedIn{}, accountChanged()
	}
	actor, err := Authority(ctx, tx.Queries, op.Person, user.ID, organization)
	if err != nil {
		return SignedIn{}, err
	}
	actor.Address = r.Actor.Address
	r.Actor = actor
	profile, err := profileOf(ctx, tx.Queries, actor)
	if err != nil {
		return SignedIn{}, err
	}
	return SignedIn{Profile: profile, Token: token, ExpiresAt: expiresAt}, nil
}

// accountChanged refuses a request whose account was changed by another request while a password was being hashed.
func accountChanged() error {
	return fault.New(fault.Conflict, "identity.account_changed")
}

func (s *Service) logout(ctx context.Context, r *op.Request, _ op.Nothing) (SignedOut, error) {
	r.About(r.Actor.UserID, "%s", r.Actor.Email)
	return SignedOut{}, r.Commit(ctx, func(tx *store.Tx) error { return tx.DeleteSession(ctx, r.Actor.SessionID) })
}

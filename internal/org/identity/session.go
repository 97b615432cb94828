package identity

import (
	"context"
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

// BySession returns the person who holds a session token, acting in the given organization, or in the session's own
// if that is uuid.Nil.
func (s *Service) BySession(ctx context.Context, token string, organization uuid.UUID) (op.Actor, error) {
	row, err := s.db.SessionByToken(ctx, Digest(token), organization)
	switch {
	case store.NoRows(err):
		return op.Actor{}, ErrNoSession
	case err != nil:
		return op.Actor{}, err
	case organization != uuid.Nil && organization != row.Member.OrganizationID:
		return op.Actor{}, fault.New(fault.Unauthenticated, "identity.not_a_member")
	}
	actor, err := signedInActor(ctx, s.db.Queries, row.Member)
	actor.SessionID, actor.Language = row.SessionID, row.Language
	return actor, err
}

func (s *Service) login(ctx context.Context, r *op.Request, in LoginInput) (out SignedIn, err error) {
	if s.passwordsOff {
		return out, errPasswordsOff
	}
	user, err := s.userOrPlaceholder(ctx, normalizeEmail(in.Email))
	if err != nil {
		return out, err
	}
	memberships, err := s.db.MembershipsOf(ctx, user.ID)
	if err != nil {
		return out, err
	}
	var home uuid.UUID
	if len(memberships) > 0 {
		home = memberships[0].OrganizationID
	}
	r.Actor = unverifiedActor(r, user.Email, home)
	switch right, err := s.verifyPassword(ctx, r.Actor, user, in.Password); {
	case err != nil:
		return out, err
	case !right:
		return out, fault.New(fault.Unauthenticated, "identity.wrong_credentials")
	case home == uuid.Nil:
		return out, fault.New(fault.Unauthenticated, "identity.no_membership_left")
	}
	r.About(user.ID, "%s", user.Email)
	err = r.Commit(ctx, func(tx *store.Tx) error {
		out, err = startSession(ctx, r, tx, user, home)
		return err
	})
	return out, err
}

// userOrPlaceholder returns a user with nothing but the address if it has no account.
func (s *Service) userOrPlaceholder(ctx context.Context, email string) (db.User, error) {
	user, err := s.db.UserByEmail(ctx, email)
	if store.NoRows(err) {
		return db.User{Email: email}, nil
	}
	return user, err
}

// startSession signs in a user who has just proved who they are, and makes them the request's actor.
func startSession(ctx context.Context, r *op.Request, tx *store.Tx, user db.User, organization uuid.UUID) (SignedIn, error) {
	token, hash := newToken()
	expiry := time.Now().Add(sessionLifetime)
	created, err := tx.CreateSession(ctx, db.CreateSessionParams{
		ID:             store.NewID(),
		TokenHash:      hash,
		UserID:         user.ID,
		PasswordHash:   user.PasswordHash,
		OrganizationID: organization,
		ExpiresAt:      expiry,
	})
	if err != nil {
		return SignedIn{}, err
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
	return SignedIn{Profile: profile, Token: token, ExpiresAt: expiry}, err
}

func accountChanged() error {
	return fault.New(fault.Conflict, "identity.account_changed")
}

func (s *Service) logout(ctx context.Context, r *op.Request, _ op.Nothing) (SignedOut, error) {
	r.About(r.Actor.UserID, "%s", r.Actor.Email)
	return SignedOut{}, r.Commit(ctx, func(tx *store.Tx) error { return tx.DeleteSession(ctx, r.Actor.SessionID) })
}

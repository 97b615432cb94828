package activities

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/servers/signin"
)

// SignIn holds the activities of signing in at a server.
type SignIn struct {
	SignIns *signin.Service
}

// DiscoverProvider finds the OAuth provider that the server names.
func (a *SignIn) DiscoverProvider(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return a.SignIns.Discover(ctx, id)
}

// RegisterClient registers a client at the provider unless there is one to use, and makes the link for the person.
func (a *SignIn) RegisterClient(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return a.SignIns.RegisterClient(ctx, id)
}

// ExpireSignInIfLate ends a sign-in whose browser has not come back in time.
func (a *SignIn) ExpireSignInIfLate(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return a.SignIns.ExpireIfLate(ctx, id)
}

// ExchangeCode is one try at trading the code for a token, which becomes the connection's grant.
func (a *SignIn) ExchangeCode(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return a.SignIns.Exchange(ctx, id)
}

// CheckSignedInServer tries the new token at the server, and ends the sign-in.
func (a *SignIn) CheckSignedInServer(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return a.SignIns.CheckServer(ctx, id)
}

// GiveUpSignIn ends a sign-in that Sluice cannot finish, and tells its starter.
func (a *SignIn) GiveUpSignIn(ctx context.Context, id uuid.UUID) error {
	return a.SignIns.GiveUp(ctx, id)
}

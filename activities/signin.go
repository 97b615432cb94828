package activities

import (
	"context"

	"sluice/internal/core/flow"
	"sluice/internal/servers/signin"
	"sluice/internal/servers/token"
)

// SignIn holds the activities of signing in at a server, and of the tokens that come of it.
type SignIn struct {
	SignIns *signin.Service
	Tokens  *token.Service
}

// AdvanceConsent takes a sign-in as far as it can go without its person.
func (a *SignIn) AdvanceConsent(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, a.SignIns.Advance)
}

// RevokeGrant is one try at revoking a token at its provider.
func (a *SignIn) RevokeGrant(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, a.Tokens.Revoke)
}

// RefreshGrant is one try at renewing a version of a token.
func (a *SignIn) RefreshGrant(ctx context.Context, connectionAndVersion string) (flow.Step, error) {
	return a.Tokens.RefreshAhead(ctx, connectionAndVersion)
}

// WakeDueGrants starts the refresh of every grant that is due.
func (a *SignIn) WakeDueGrants(ctx context.Context) error {
	return a.Tokens.WakeDue(ctx)
}

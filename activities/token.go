package activities

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/servers/token"
)

// Token holds the activities that refresh and revoke tokens.
type Token struct {
	Tokens *token.Service
}

// ReadGrant says whether a connection's token is to be renewed, and when.
func (a *Token) ReadGrant(ctx context.Context, connection uuid.UUID) (flow.GrantState, error) {
	return a.Tokens.State(ctx, connection)
}

// RotateToken replaces a token that is due. If the provider refuses, it ends the grant and asks its owner to sign in.
func (a *Token) RotateToken(ctx context.Context, connection uuid.UUID) (flow.GrantState, error) {
	return a.Tokens.RotateIfDue(ctx, connection)
}

// GiveUpRenewal leaves a token to be refreshed by the request that finds it expired, and tells the grant's owner.
func (a *Token) GiveUpRenewal(ctx context.Context, connection uuid.UUID) error {
	return a.Tokens.GiveUpRenewal(ctx, connection)
}

// RevokeToken is one try at revoking a token at its provider.
func (a *Token) RevokeToken(ctx context.Context, id uuid.UUID) (flow.RevocationState, error) {
	return a.Tokens.Revoke(ctx, id)
}

// ForgetToken deletes a token whose revocation the provider has answered.
func (a *Token) ForgetToken(ctx context.Context, id uuid.UUID) error {
	return a.Tokens.Forget(ctx, id)
}

// GiveUpRevocation deletes a token that could not be revoked, and tells those whose token it was.
func (a *Token) GiveUpRevocation(ctx context.Context, id uuid.UUID) error {
	return a.Tokens.GiveUpRevocation(ctx, id)
}

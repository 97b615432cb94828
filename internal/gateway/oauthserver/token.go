package oauthserver

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"time"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

const (
	refreshTokenMarker = "sluice_rt_" //nolint:gosec // It is the public prefix of every refresh token.
	// minVerifierLength comes from RFC 7636. The challenge passes through the browser, and a short verifier could
	// be guessed from it.
	minVerifierLength = 43
)

// Presenter describes the client that presents a code or a token.
type Presenter struct {
	ClientID string
	// Address is the client's network address, for the audit log.
	Address string
	// Resource is the endpoint that the client asks for. If it is empty, the grant's own endpoint is meant.
	Resource string
}

// Tokens is the token endpoint's reply.
type Tokens struct {
	AccessToken  string `json:"access_token"`
	TokenType    string `json:"token_type"`
	ExpiresIn    int    `json:"expires_in"`
	RefreshToken string `json:"refresh_token"`
	Scope        string `json:"scope"`
}

// Exchange trades an authorization code for its grant's first tokens.
func (s *Service) Exchange(ctx context.Context, by Presenter, code, verifier, redirectURI string) (Tokens, error) {
	if by.ClientID == "" || code == "" || verifier == "" {
		return Tokens{}, Refuse(InvalidRequest, "The request needs client_id, code and code_verifier.")
	}
	return s.redeem(ctx, by, "code", func(tx *store.Tx) (redemption, error) {
		return spendCode(ctx, tx, code, verifier, redirectURI)
	})
}

// redemption is the result of spending a code or a refresh token.
type redemption struct {
	// grant is locked until the transaction ends.
	grant db.ClientGrant
	// reused says that the code or the token had already been spent.
	reused bool
}

// spendCode locks a code's grant, checks the request against it, and marks the grant as connected.
func spendCode(ctx context.Context, tx *store.Tx, code, verifier, redirectURI string) (redemption, error) {
	grant, err := tx.LockClientGrantByCode(ctx, identity.Digest(code))
	if err != nil {
		return redemption{}, fmt.Errorf("lock the code's grant: %w", err)
	}
	// These two checks come before the check for reuse. Otherwise anyone who found a spent code in a browser's history
	// could end the grant.
	if !matchesChallenge(verifier, grant.CodeChallenge) {
		return redemption{}, Refuse(InvalidGrant,
			"The code_verifier does not match the code_challenge, or has fewer than %d characters.", minVerifierLength)
	}
	if redirectURI != "" && redirectURI != grant.RedirectURI {
		return redemption{}, Refuse(InvalidGrant, "The redirect_uri is not the one that the code was sent to.")
	}
	if grant.ConnectedAt != nil {
		return redemption{grant: grant, reused: true}, nil
	}
	// A registered client stops expiring once it has completed a sign-in. A cached document must go on expiring.
	if !isDocumentID(grant.ClientID) {
		if err := tx.ClaimMCPClient(ctx, grant.ClientID); err != nil {
			return redemption{}, fmt.Errorf("keep the MCP client: %w", err)
		}
	}
	connected, err := tx.ConnectClientGrant(ctx, grantLifetime, grant.ID)
	if err != nil {
		return redemption{}, fmt.Errorf("connect the grant: %w", err)
	}
	return redemption{grant: connected}, nil
}

// matchesChallenge makes PKCE's check with the method S256.
func matchesChallenge(verifier, challenge string) bool {
	if len(verifier) < minVerifierLength {
		return false
	}
	sum := sha256.Sum256([]byte(verifier))
	computed := base64.RawURLEncoding.EncodeToString(sum[:])
	return subtle.ConstantTimeCompare([]byte(computed), []byte(challenge)) == 1
}

// Refresh trades a refresh token for a new pair of tokens. The same token works again within the grace period, for a
// client whose processes share one token or whose reply was lost. A refresh changes nobody's authority, so it
// invalidates no cache.
func (s *Service) Refresh(ctx context.Context, by Presenter, token string) (Tokens, error) {
	if token == "" {
		return Tokens{}, Refuse(InvalidRequest, "The request needs refresh_token.")
	}
	hash := identity.Digest(token)
	return s.redeem(ctx, by, "refresh token", func(tx *store.Tx) (redemption, error) {
		grant, err := tx.LockClientGrantByToken(ctx, hash, nil)
		if err != nil {
			return redemption{}, fmt.Errorf("lock the token's grant: %w", err)
		}
		rotated, err := tx.RotateRefreshToken(ctx, hash, s.RefreshGrace)
		if err != nil {
			return redemption{}, fmt.Errorf("rotate the refresh token: %w", err)
		}
		return redemption{grant: grant, reused: rotated == 0}, nil
	})
}

// redeem calls spend and issues new tokens, in one transaction. If the credential had already been spent, someone may
// have copied it, so redeem ends the grant instead. The credential is named in messages as "code" or "refresh token".
func (s *Service) redeem(
	ctx context.Context, by Presenter, credential string, spend func(tx *store.Tx) (redemption, error),
) (Tokens, error) {
	var tokens Tokens
	var grantEnded bool
	err := s.DB.Transact(ctx, func(tx *store.Tx) error {
		spent, err := spend(tx)
		if err != nil {
			return err
		}
		if refusal := s.checkPresenter(by, spent.grant); refusal != nil {
			return refusal
		}
		if spent.reused {
			// The refusal is returned after the commit. Returning it here would roll back the end of the grant.
			grantEnded = true
			return endGrant(ctx, tx, spent.grant, by, "end_reused_grant", "its "+credential+" was used twice")
		}
		tokens, err = issueTokens(ctx, tx, spent.grant)
		return err
	})
	if store.NoRows(err) {
		return Tokens{}, s.refuseUnknown(ctx, by, credential)
	}
	if err != nil {
		return Tokens{}, err
	}
	if grantEnded {
		return Tokens{}, Refuse(InvalidGrant,
			"The %s was used before, so someone may have copied it, and the grant has ended. Sign in again.", credential)
	}
	return tokens, nil
}

// checkPresenter refuses a request that names another client or another endpoint than the grant's.
func (s *Service) checkPresenter(by Presenter, grant db.ClientGrant) *Error {
	if by.ClientID != "" && by.ClientID != grant.ClientID {
		return Refuse(InvalidGrant, "This was issued to another client.")
	}
	if by.Resource == "" {
		return nil
	}
	endpoint, refusal := s.resolveResource(by.Resource)
	if refusal != nil {
		return refusal
	}
	if endpoint.Path != grant.Endpoint {
		return Refuse(InvalidTarget, "The grant is for %s. Sign in again for another endpoint.", grant.Endpoint)
	}
	return nil
}

// refuseUnknown returns the refusal for an unknown code or token. If the client's registration is unknown too, the
// refusal is invalid_client, which makes the client register again.
func (s *Service) refuseUnknown(ctx context.Context, by Presenter, credential string) error {
	if by.ClientID != "" && !isDocumentID(by.ClientID) {
		if _, err := s.findClient(ctx, by.ClientID); err != nil {
			return err
		}
	}
	return Refuse(InvalidGrant, "The %s is unknown, has expired or has been revoked. Sign in again.", credential)
}

// issueTokens creates an access token and a refresh token. The access token never outlives its grant.
func issueTokens(ctx context.Context, tx *store.Tx, grant db.ClientGrant) (Tokens, error) {
	lifetime := min(accessLifetime, time.Until(grant.ExpiresAt))
	accessToken, accessHash := identity.NewSecret(identity.AccessTokenMarker)
	refreshToken, refreshHash := identity.NewSecret(refreshTokenMarker)
	err := tx.CreateClientTokens(ctx, db.CreateClientTokensParams{
		GrantID:     grant.ID,
		AccessHash:  accessHash,
		RefreshHash: refreshHash,
		ExpiresAt:   time.Now().Add(lifetime),
	})
	if err != nil {
		return Tokens{}, fmt.Errorf("store the tokens: %w", err)
	}
	// Some clients read an expires_in of zero as "never".
	expiresIn := max(int(lifetime.Seconds()), 1)
	return Tokens{
		AccessToken:  accessToken,
		TokenType:    "Bearer",
		ExpiresIn:    expiresIn,
		RefreshToken: refreshToken,
		Scope:        strings.Join(grant.Scopes, " "),
	}, nil
}

// Revoke ends the grant that an access token or a refresh token belongs to. An unknown token counts as already revoked.
func (s *Service) Revoke(ctx context.Context, by Presenter, token string) error {
	if token == "" {
		return Refuse(InvalidRequest, "The request needs token.")
	}
	hash := identity.Digest(token)
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		grant, err := tx.LockClientGrantByToken(ctx, hash, hash)
		if store.NoRows(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("lock the token's grant: %w", err)
		}
		if refusal := s.checkPresenter(Presenter{ClientID: by.ClientID}, grant); refusal != nil {
			return refusal
		}
		return endGrant(ctx, tx, grant, by, "revoke_grant", "the client signed out")
	})
}

// endGrant deletes a locked grant because of a client's request. The audit event names the grant itself as the actor.
func endGrant(ctx context.Context, tx *store.Tx, grant db.ClientGrant, by Presenter, action, reason string) error {
	actor, err := identity.Authority(ctx, tx.Queries, op.OAuth, grant.ID, grant.OrganizationID)
	if err != nil {
		return err
	}
	actor.Address = by.Address
	if _, err := tx.DeleteClientGrant(ctx, grant.OrganizationID, grant.ID, nil); err != nil {
		return fmt.Errorf("delete the grant: %w", err)
	}
	tx.ChangesAuthority(grant.OrganizationID)
	detail := describeClient(grant.ClientName, grant.RedirectURI, grant.Endpoint) + ": " + reason
	return op.Record(ctx, tx, actor, action, grant.ID, detail)
}

package oauthserver

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"strings"
	"time"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

const (
	refreshTokenMarker = "sluice_rt_"
	// minVerifierLength is RFC 7636's. The challenge crosses the browser, and a short verifier could be found from it.
	minVerifierLength = 43
)

// Presenter is who presents a code or a token.
type Presenter struct {
	ClientID, Address string
	// Resource is empty where the client leaves it out, which means the grant's own.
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

// Exchange trades a code for the grant's first tokens.
func (s *Service) Exchange(ctx context.Context, by Presenter, code, verifier, redirectURI string) (Tokens, error) {
	if by.ClientID == "" || code == "" || verifier == "" {
		return Tokens{}, Refuse(InvalidRequest, "The request needs client_id, code and code_verifier.")
	}
	return s.redeem(ctx, by, "code", func(tx *store.Tx) (g db.ClientGrant, reused bool, err error) {
		if g, err = tx.LockClientGrantByCode(ctx, identity.Digest(code)); err != nil {
			return g, false, err
		}
		// These come before reuse, or anyone who found a spent code in a browser's history could end the grant.
		switch {
		case !matchesChallenge(verifier, g.CodeChallenge):
			return g, false, Refuse(InvalidGrant, "The code_verifier does not match the code_challenge, or has fewer than %d characters.", minVerifierLength)
		case redirectURI != "" && redirectURI != g.RedirectURI:
			return g, false, Refuse(InvalidGrant, "The redirect_uri is not the one that the code was sent to.")
		case g.ConnectedAt != nil:
			return g, true, nil
		}
		if !isDocumentID(g.ClientID) {
			if err := tx.ClaimMCPClient(ctx, g.ClientID); err != nil {
				return g, false, err
			}
		}
		g, err = tx.ConnectClientGrant(ctx, grantLifetime, g.ID)
		return g, false, err
	})
}

func matchesChallenge(verifier, challenge string) bool {
	sum := sha256.Sum256([]byte(verifier))
	return len(verifier) >= minVerifierLength && subtle.ConstantTimeCompare([]byte(base64.RawURLEncoding.EncodeToString(sum[:])), []byte(challenge)) == 1
}

// Refresh trades a refresh token for a new pair. Within the grace it does so again, for a client whose processes share
// one token or whose reply was lost. It changes no authority, so every cache stays as it is.
func (s *Service) Refresh(ctx context.Context, by Presenter, token string) (Tokens, error) {
	if token == "" {
		return Tokens{}, Refuse(InvalidRequest, "The request needs refresh_token.")
	}
	hash := identity.Digest(token)
	return s.redeem(ctx, by, "refresh token", func(tx *store.Tx) (g db.ClientGrant, reused bool, err error) {
		if g, err = tx.LockClientGrantByToken(ctx, hash, nil); err != nil {
			return g, false, err
		}
		rotated, err := tx.RotateRefreshToken(ctx, hash, s.RefreshGrace)
		return g, rotated == 0, err
	})
}

// redeem issues tokens for the grant that spend locks, or ends that grant if what was presented had been spent.
func (s *Service) redeem(
	ctx context.Context, by Presenter, what string, spend func(tx *store.Tx) (g db.ClientGrant, reused bool, err error),
) (tokens Tokens, err error) {
	var ended bool
	err = s.DB.Transact(ctx, func(tx *store.Tx) error {
		g, reused, err := spend(tx)
		if err != nil {
			return err
		}
		if refusal := s.checkPresenter(by, g); refusal != nil {
			return refusal
		}
		if ended = reused; ended {
			return endGrant(ctx, tx, g, by, "end_reused_grant", "its "+what+" was used twice")
		}
		tokens, err = issueTokens(ctx, tx, g)
		return err
	})
	switch {
	case store.NoRows(err):
		return Tokens{}, s.refuseUnknown(ctx, by, what)
	case err == nil && ended:
		return Tokens{}, Refuse(InvalidGrant, "The %s was used before, so someone may have copied it, and the grant has ended. Sign in again.", what)
	}
	return tokens, err
}

func (s *Service) checkPresenter(by Presenter, g db.ClientGrant) *Error {
	if by.ClientID != "" && by.ClientID != g.ClientID {
		return Refuse(InvalidGrant, "This was issued to another client.")
	}
	if by.Resource == "" {
		return nil
	}
	endpoint, refusal := s.resolveResource(by.Resource)
	if refusal == nil && endpoint.Path != g.Endpoint {
		return Refuse(InvalidTarget, "The grant is for %s. Sign in again for another endpoint.", g.Endpoint)
	}
	return refusal
}

// refuseUnknown tells a client that Sluice has forgotten so, which makes it register again.
func (s *Service) refuseUnknown(ctx context.Context, by Presenter, what string) error {
	if by.ClientID != "" && !isDocumentID(by.ClientID) {
		if _, err := s.findClient(ctx, by.ClientID); err != nil {
			return err
		}
	}
	return Refuse(InvalidGrant, "The %s is unknown, has expired or has been revoked. Sign in again.", what)
}

func issueTokens(ctx context.Context, tx *store.Tx, g db.ClientGrant) (Tokens, error) {
	lifetime := min(accessLifetime, time.Until(g.ExpiresAt))
	// Some clients read an expires_in of zero as "never".
	tokens := Tokens{TokenType: "Bearer", ExpiresIn: max(int(lifetime.Seconds()), 1), Scope: strings.Join(g.Scopes, " ")}
	row := db.CreateClientTokensParams{GrantID: g.ID, ExpiresAt: time.Now().Add(lifetime)}
	tokens.AccessToken, row.AccessHash = identity.NewSecret(identity.AccessTokenMarker)
	tokens.RefreshToken, row.RefreshHash = identity.NewSecret(refreshTokenMarker)
	return tokens, tx.CreateClientTokens(ctx, row)
}

// Revoke ends the grant that a token of either kind belongs to. One that is unknown is as good as revoked.
func (s *Service) Revoke(ctx context.Context, by Presenter, token string) error {
	if token == "" {
		return Refuse(InvalidRequest, "The request needs token.")
	}
	hash := identity.Digest(token)
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		g, err := tx.LockClientGrantByToken(ctx, hash, hash)
		if store.NoRows(err) {
			return nil
		} else if err != nil {
			return err
		}
		if refusal := s.checkPresenter(Presenter{ClientID: by.ClientID}, g); refusal != nil {
			return refusal
		}
		return endGrant(ctx, tx, g, by, "revoke_grant", "the client signed out")
	})
}

// endGrant deletes a locked grant on account of a client's request, and audits that in the grant's own name.
func endGrant(ctx context.Context, tx *store.Tx, g db.ClientGrant, by Presenter, action, why string) error {
	actor, err := identity.Authority(ctx, tx.Queries, op.OAuth, g.ID, g.OrganizationID)
	if err != nil {
		return err
	}
	actor.Address = by.Address
	if _, err := tx.DeleteClientGrant(ctx, g.OrganizationID, g.ID, nil); err != nil {
		return err
	}
	tx.ChangesAuthority()
	return op.Record(ctx, tx, actor, action, g.ID, describeClient(g.ClientName, g.RedirectURI, g.Endpoint)+": "+why)
}

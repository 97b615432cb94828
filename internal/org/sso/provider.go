package sso

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"sluice/internal/client/egress"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/org/identity"
)

const providerTimeout = 15 * time.Second

// withHTTPClient returns a context that makes go-oidc and x/oauth2 use the address guard's client. The timeout is set
// on the client, because go-oidc fetches keys outside any request's context.
func (s *Service) withHTTPClient(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, &http.Client{
		Transport:     s.Client.Transport,
		CheckRedirect: s.Client.CheckRedirect,
		Timeout:       providerTimeout,
	})
}

// provider returns the provider's metadata. It is discovered on first use, and then kept.
func (s *Service) provider(ctx context.Context) (*oidc.Provider, error) {
	if known := s.discovered.Load(); known != nil {
		return known, nil
	}
	provider, err := oidc.NewProvider(s.withHTTPClient(ctx), s.Issuer)
	if err != nil {
		return nil, s.providerFailure(ctx, "read its metadata", err)
	}
	s.discovered.Store(provider)
	return provider, nil
}

// Discover checks that the provider's metadata can be read, without using the kept copy. Its error is for the operator.
func (s *Service) Discover(ctx context.Context) error {
	if _, err := oidc.NewProvider(s.withHTTPClient(ctx), s.Issuer); err != nil {
		return fmt.Errorf("SLUICE_OIDC_ISSUER: its metadata cannot be read. %s", explainProviderError(err))
	}
	return nil
}

func (s *Service) oauthConfig(provider *oidc.Provider) *oauth2.Config {
	scopes := []string{oidc.ScopeOpenID}
	for _, scope := range s.Scopes {
		if scope != oidc.ScopeOpenID {
			scopes = append(scopes, scope)
		}
	}
	return &oauth2.Config{
		ClientID:     s.ClientID,
		ClientSecret: s.ClientSecret,
		Endpoint:     provider.Endpoint(),
		RedirectURL:  s.PublicURL + CallbackPath,
		Scopes:       scopes,
	}
}

// exchangeCode exchanges an authorization code, and returns the person whom the provider has signed in.
func (s *Service) exchangeCode(ctx context.Context, attempt Attempt, code string) (identity.VerifiedPerson, error) {
	provider, err := s.provider(ctx)
	if err != nil {
		return identity.VerifiedPerson{}, err
	}
	ctx = s.withHTTPClient(ctx)
	tokens, err := s.oauthConfig(provider).Exchange(ctx, code, oauth2.VerifierOption(attempt.derive("verifier")))
	if err != nil {
		return identity.VerifiedPerson{}, s.providerFailure(ctx, "exchange the code", err)
	}
	subject, personClaims, err := s.verifyIDToken(ctx, provider, tokens, attempt.derive("nonce"))
	if err != nil {
		return identity.VerifiedPerson{}, s.providerFailure(ctx, "verify the ID token", err)
	}
	if personClaims.needsUserInfo(s.GroupsClaim) && provider.UserInfoEndpoint() != "" {
		profile, err := userInfo(ctx, provider, tokens, subject)
		if err != nil {
			return identity.VerifiedPerson{}, s.providerFailure(ctx, "read your profile", err)
		}
		personClaims.fillFrom(profile, s.GroupsClaim)
	}
	email, err := personClaims.verifiedEmail()
	if err != nil {
		return identity.VerifiedPerson{}, err
	}
	return identity.VerifiedPerson{
		Issuer:  s.Issuer,
		Subject: subject,
		Email:   email,
		Groups:  personClaims.names(s.GroupsClaim),
	}, nil
}

// verifyIDToken verifies the ID token that came with the tokens, and returns its subject and its claims.
func (s *Service) verifyIDToken(
	ctx context.Context, provider *oidc.Provider, tokens *oauth2.Token, nonce string,
) (string, claims, error) {
	raw, _ := tokens.Extra("id_token").(string)
	idToken, err := provider.Verifier(&oidc.Config{ClientID: s.ClientID}).Verify(ctx, raw)
	if err != nil {
		return "", nil, err
	}
	var tokenClaims claims
	if err := idToken.Claims(&tokenClaims); err != nil {
		return "", nil, err
	}
	if err := tokenClaims.checkIDToken(s.ClientID, nonce); err != nil {
		return "", nil, err
	}
	return idToken.Subject, tokenClaims, nil
}

// userInfo reads a person's profile from the userinfo endpoint, and checks that it is about the given subject.
func userInfo(ctx context.Context, provider *oidc.Provider, tokens *oauth2.Token, subject string) (claims, error) {
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return nil, err
	}
	if info.Subject != subject {
		return nil, errors.New("the profile is of another subject than the ID token")
	}
	var profile claims
	if err := info.Claims(&profile); err != nil {
		return nil, err
	}
	return profile, nil
}

// providerFailure logs the cause for the operator, and returns a refusal that names only the step. The person has not
// signed in, and so must learn nothing more. The step, in snake case, is also the end of the message's key.
func (s *Service) providerFailure(ctx context.Context, step string, err error) error {
	s.Log.WarnContext(ctx, "single sign-on failed", "step", step, "reason", explainProviderError(err))
	key := strings.ReplaceAll(strings.ToLower(step), " ", "_")
	return fault.NewFrom(fault.Unavailable, i18n.Of("sso.failed_to", key))
}

// explainProviderError describes an error for the operator. It leaves out the body of the provider's reply, which may
// repeat a code or a token. It relies on the text of go-oidc's errors, so pass them in unwrapped.
func explainProviderError(err error) string {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return fmt.Sprintf("It answered %d %.60q. Check SLUICE_OIDC_CLIENT_ID and SLUICE_OIDC_CLIENT_SECRET.",
			refusal.Response.StatusCode, refusal.ErrorCode)
	}
	if mismatch, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok {
		return fmt.Sprintf("It calls itself %.200q. SLUICE_OIDC_ISSUER must be exactly that.", mismatch.Discovered)
	}
	if _, ok := errors.AsType[*url.Error](err); ok {
		return egress.Explain(err).String()
	}
	// go-oidc reports a refused request as its HTTP status, a colon and the body.
	status, _, _ := strings.Cut(err.Error(), ":")
	isHTTPStatus := status != "" && status[0] >= '1' && status[0] <= '5'
	if isHTTPStatus {
		return fmt.Sprintf("It answered %.40s.", status)
	}
	return fmt.Sprintf("%.200s", err)
}

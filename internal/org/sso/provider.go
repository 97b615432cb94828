package sso

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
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

// withHTTPClient has go-oidc and x/oauth2 use the guard's client. The timeout is the client's, since go-oidc fetches keys
// outside any request's context.
func (s *Service) withHTTPClient(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, &http.Client{Transport: s.Client.Transport, CheckRedirect: s.Client.CheckRedirect, Timeout: providerTimeout})
}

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

// Discover reads the provider's metadata afresh. Its error is for the operator.
func (s *Service) Discover(ctx context.Context) error {
	if _, err := oidc.NewProvider(s.withHTTPClient(ctx), s.Issuer); err != nil {
		return fmt.Errorf("SLUICE_OIDC_ISSUER: its metadata cannot be read. %s", explainProviderError(err))
	}
	return nil
}

func (s *Service) oauthConfig(provider *oidc.Provider) *oauth2.Config {
	others := slices.DeleteFunc(slices.Clone(s.Scopes), func(scope string) bool { return scope == oidc.ScopeOpenID })
	return &oauth2.Config{
		ClientID: s.ClientID, ClientSecret: s.ClientSecret, Endpoint: provider.Endpoint(), RedirectURL: s.PublicURL + CallbackPath,
		Scopes: append([]string{oidc.ScopeOpenID}, others...),
	}
}

// exchangeCode exchanges a code, and returns whom the provider says it belongs to.
func (s *Service) exchangeCode(ctx context.Context, a Attempt, code string) (identity.VerifiedPerson, error) {
	provider, err := s.provider(ctx)
	if err != nil {
		return identity.VerifiedPerson{}, err
	}
	ctx = s.withHTTPClient(ctx)
	tokens, err := s.oauthConfig(provider).Exchange(ctx, code, oauth2.VerifierOption(a.derive("verifier")))
	if err != nil {
		return identity.VerifiedPerson{}, s.providerFailure(ctx, "exchange the code", err)
	}
	raw, _ := tokens.Extra("id_token").(string)
	token, err := provider.Verifier(&oidc.Config{ClientID: s.ClientID}).Verify(ctx, raw)
	var said claims
	if err == nil {
		err = errors.Join(token.Claims(&said), said.checkIDToken(s.ClientID, a.derive("nonce")))
	}
	if err != nil {
		return identity.VerifiedPerson{}, s.providerFailure(ctx, "verify the ID token", err)
	}
	if said.needsUserInfo(s.GroupsClaim) && provider.UserInfoEndpoint() != "" {
		more, err := userInfo(ctx, provider, tokens, token.Subject)
		if err != nil {
			return identity.VerifiedPerson{}, s.providerFailure(ctx, "read your profile", err)
		}
		said.fillFrom(more, s.GroupsClaim)
	}
	email, err := said.verifiedEmail()
	return identity.VerifiedPerson{Issuer: s.Issuer, Subject: token.Subject, Email: email, Groups: said.names(s.GroupsClaim)}, err
}

func userInfo(ctx context.Context, provider *oidc.Provider, tokens *oauth2.Token, subject string) (more claims, err error) {
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return nil, err
	}
	if info.Subject != subject {
		return nil, errors.New("the profile is of another subject than the ID token")
	}
	return more, info.Claims(&more)
}

// providerFailure tells the operator why, and the person only what: they are a stranger so far.
func (s *Service) providerFailure(ctx context.Context, step string, err error) error {
	s.Log.WarnContext(ctx, "single sign-on failed", "step", step, "reason", explainProviderError(err))
	return fault.NewFrom(fault.Unavailable, i18n.Of("sso.failed_to", strings.ReplaceAll(strings.ToLower(step), " ", "_")))
}

// explainProviderError leaves out the provider's reply, which may repeat a code or a token.
func explainProviderError(err error) string {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return fmt.Sprintf("It answered %d %.60q. Check SLUICE_OIDC_CLIENT_ID and SLUICE_OIDC_CLIENT_SECRET.", refusal.Response.StatusCode, refusal.ErrorCode)
	}
	if mismatch, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok {
		return fmt.Sprintf("It calls itself %.200q. SLUICE_OIDC_ISSUER must be exactly that.", mismatch.Discovered)
	}
	if _, ok := errors.AsType[*url.Error](err); ok {
		return egress.Explain(err).String()
	}
	// go-oidc words a refused request as its status, a colon and the body.
	if status, _, _ := strings.Cut(err.Error(), ":"); status != "" && status[0] >= '1' && status[0] <= '5' {
		return fmt.Sprintf("It answered %.40s.", status)
	}
	return fmt.Sprintf("%.200s", err)
}

// Package authn turns the credential on an HTTP request into an actor, and a new session into a cookie. What an actor
// may do is the operation pipeline's to decide.
package authn

import (
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
	"sluice/internal/org/sso"
)

const (
	// CookieName is the cookie that holds a session's token.
	CookieName = "sluice_session"
	// OrganizationHeader chooses among a signed-in person's organizations for one request.
	OrganizationHeader = "X-Organization-Id"
)

// Authenticator reads and sets credentials.
type Authenticator struct {
	people         *identity.Service
	secure         bool
	trustedProxies []netip.Prefix
}

// New returns an authenticator that believes X-Forwarded-For only from the trusted proxies.
func New(people *identity.Service, publicURL *url.URL, trustedProxies []netip.Prefix) *Authenticator {
	return &Authenticator{people: people, secure: publicURL.Scheme == "https", trustedProxies: trustedProxies}
}

// Actor returns the request's API key, or else its signed-in person. With neither, or with a cookie whose session has
// ended, the actor is anonymous, so that they can sign in. The actor has its Address even when there is an error.
func (a *Authenticator) Actor(r *http.Request) (actor op.Actor, err error) {
	switch token, ok := bearerToken(r); {
	case identity.IsAccessToken(token):
		err = fault.NewFrom(fault.Unauthenticated, i18n.Verbatim("An OAuth token is good only for its MCP endpoint. Send an API key here."))
	case ok:
		actor, err = a.people.ByKey(r.Context(), token)
	default:
		actor, err = a.byCookie(r)
	}
	actor.Address = a.address(r)
	return actor, err
}

// Bearer is Actor for the MCP endpoints. They take no cookie, and take an OAuth token that was issued for the request's path.
func (a *Authenticator) Bearer(r *http.Request) (actor op.Actor, err error) {
	switch token, ok := bearerToken(r); {
	case identity.IsAccessToken(token):
		actor, err = a.people.ByToken(r.Context(), token, strings.TrimSuffix(r.URL.EscapedPath(), "/"))
	case ok:
		actor, err = a.people.ByKey(r.Context(), token)
	}
	actor.Address = a.address(r)
	return actor, err
}

// Stranger is the actor of a request whose credentials are not looked at.
func (a *Authenticator) Stranger(r *http.Request) op.Actor { return op.Actor{Address: a.address(r)} }

// HasBearer reports whether the request carries a key or a token, good or not.
func HasBearer(r *http.Request) bool {
	_, ok := bearerToken(r)
	return ok
}

// bearerToken ignores other schemes, which belong to a proxy in front. It accepts the scheme twice, as happens when
// "Bearer <key>" is pasted into a client that adds its own.
func bearerToken(r *http.Request) (token string, ok bool) {
	words := strings.Fields(r.Header.Get("Authorization"))
	for len(words) > 0 && strings.EqualFold(words[0], "Bearer") {
		words, ok = words[1:], true
	}
	return strings.Join(words, " "), ok
}

func (a *Authenticator) byCookie(r *http.Request) (op.Actor, error) {
	cookies := r.CookiesNamed(CookieName)
	if len(cookies) == 0 {
		return op.Actor{}, nil
	}
	organization, err := namedOrganization(r)
	if err != nil {
		return op.Actor{}, err
	}
	actor, err := a.people.BySession(r.Context(), cookies[0].Value, organization)
	if errors.Is(err, identity.ErrNoSession) {
		return op.Actor{}, nil
	}
	return actor, err
}

func namedOrganization(r *http.Request) (uuid.UUID, error) {
	header := strings.TrimSpace(r.Header.Get(OrganizationHeader))
	if header == "" {
		return uuid.Nil, nil
	}
	id, err := uuid.Parse(header)
	if err != nil || id == uuid.Nil {
		return uuid.Nil, fault.InvalidFrom(OrganizationHeader, i18n.Verbatim("This is not an organization's id."))
	}
	return id, nil
}

// Remember sets or clears the cookie if out, the output of an operation that succeeded, starts or ends a session.
func (a *Authenticator) Remember(w http.ResponseWriter, out any) {
	switch out := out.(type) {
	case identity.SignedIn:
		if out.Token != "" {
			a.setCookie(w, out.Token, int(time.Until(out.ExpiresAt).Seconds()))
		}
	case sso.Outcome:
		a.Remember(w, out.Session)
	case identity.SignedOut:
		a.setCookie(w, "", -1)
	}
}

func (a *Authenticator) setCookie(w http.ResponseWriter, token string, maxAge int) {
	http.SetCookie(w, &http.Cookie{ //nolint:gosec // A browser drops a Secure cookie that comes over plain HTTP.
		Name:     CookieName,
		Value:    token,
		Path:     "/",
		MaxAge:   maxAge,
		HttpOnly: true,
		Secure:   a.secure,
		// Strict would sign out whoever follows an approval link from a chat or a mail.
		SameSite: http.SameSiteLaxMode,
	})
}

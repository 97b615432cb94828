// Package authn turns the credential on an HTTP request into an actor, and a new session into a cookie. The operation
// pipeline decides what an actor may do.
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

// Actor identifies a request by its API key, or else by its session cookie. With neither, or if the session has ended,
// the actor is anonymous and can sign in. The actor has its Address even when there is an error.
func (a *Authenticator) Actor(r *http.Request) (actor op.Actor, err error) {
	token, hasToken := bearerToken(r)
	switch {
	case identity.IsAccessToken(token):
		err = fault.NewFrom(fault.Unauthenticated, i18n.Verbatim("An OAuth token is good only for its MCP endpoint. Send an API key here."))
	case hasToken:
		actor, err = a.people.ByKey(r.Context(), token)
	default:
		actor, err = a.byCookie(r)
	}
	actor.Address = a.clientAddress(r)
	return actor, err
}

// Bearer is Actor for the MCP endpoints. It ignores cookies, and accepts an API key or an OAuth token that was issued for
// the request's path.
func (a *Authenticator) Bearer(r *http.Request) (actor op.Actor, err error) {
	token, hasToken := bearerToken(r)
	switch {
	case identity.IsAccessToken(token):
		endpoint := strings.TrimSuffix(r.URL.EscapedPath(), "/")
		actor, err = a.people.ByToken(r.Context(), token, endpoint)
	case hasToken:
		actor, err = a.people.ByKey(r.Context(), token)
	}
	actor.Address = a.clientAddress(r)
	return actor, err
}

// Stranger returns an anonymous actor with the request's address, whatever credentials the request has.
func (a *Authenticator) Stranger(r *http.Request) op.Actor {
	return op.Actor{Address: a.clientAddress(r)}
}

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
		words = words[1:]
		ok = true
	}
	return strings.Join(words, " "), ok
}

func (a *Authenticator) byCookie(r *http.Request) (op.Actor, error) {
	cookies := r.CookiesNamed(CookieName)
	if len(cookies) == 0 {
		return op.Actor{}, nil
	}
	organization, err := requestedOrganization(r)
	if err != nil {
		return op.Actor{}, err
	}
	actor, err := a.people.BySession(r.Context(), cookies[0].Value, organization)
	if errors.Is(err, identity.ErrNoSession) {
		return op.Actor{}, nil
	}
	return actor, err
}

func requestedOrganization(r *http.Request) (uuid.UUID, error) {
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

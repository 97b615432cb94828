package oauthserver

import (
	"cmp"
	"context"
	"net/url"
	"regexp"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// ConsentPath is the console's page that asks the person.
const ConsentPath = "/oauth/consent"

const maxStateLength = 4096

var s256Challenge = regexp.MustCompile(`^[A-Za-z0-9_-]{43}$`)

// Request is an authorization request.
type Request struct {
	// Issuer is the origin that it was sent to.
	Issuer                              string
	ClientID, RedirectURI, ResponseType string
	State, Scope, Resource              string
	CodeChallenge, CodeChallengeMethod  string
}

// Authorize takes a client's request, and returns where the browser goes next: to the consent page, or back to the
// client with a refusal. An error is for the person to read.
func (s *Service) Authorize(ctx context.Context, in Request) (next string, err error) {
	client, err := s.findClient(ctx, in.ClientID)
	if err != nil {
		return "", err
	}
	redirectURI, ok := redirectFor(client.RedirectURIs, in.RedirectURI)
	if !ok {
		return "", &Error{Code: InvalidRequest, Description: i18n.New("oauthserver.redirect_not_registered")}
	}
	if len(in.State) > maxStateLength {
		return "", Refuse(InvalidRequest, "The state is longer than the limit of %d bytes.", maxStateLength)
	}
	endpoint, scopes, refusal := s.validateRequest(in)
	if refusal != nil {
		// Anyone can register any address, so going there unasked would make Sluice an open redirector.
		if u, _ := parseRedirect(redirectURI); !isLoopbackRedirect(u) {
			return "", refusal
		}
		return s.refusalURL(callback{redirectURI, in.State, in.Issuer}, refusal), nil
	}
	request, hash := identity.NewSecret("")
	return ConsentPath + "?" + url.Values{"request": {request}}.Encode(), s.DB.CreateClientRequest(ctx, db.CreateClientRequestParams{
		TokenHash: hash, ClientID: client.ID, ClientName: client.Name, RedirectURI: redirectURI, State: in.State, CodeChallenge: in.CodeChallenge,
		Issuer: in.Issuer, Endpoint: endpoint.Path, Scopes: ScopeNames(scopes), Lifetime: requestLifetime,
	})
}

func (s *Service) validateRequest(in Request) (Endpoint, []op.Permission, *Error) {
	switch {
	case in.ResponseType != "code":
		return Endpoint{}, nil, Refuse(UnsupportedResponseType, "The response_type must be code.")
	case in.CodeChallengeMethod != "S256" || !s256Challenge.MatchString(in.CodeChallenge):
		return Endpoint{}, nil, Refuse(InvalidRequest, "The request needs a code_challenge of 43 characters, with the code_challenge_method S256.")
	}
	endpoint, refusal := s.resolveResource(cmp.Or(in.Resource, in.Issuer))
	if refusal != nil {
		return Endpoint{}, nil, refusal
	}
	scopes, refusal := endpoint.scopesFor(in.Scope)
	return endpoint, scopes, refusal
}

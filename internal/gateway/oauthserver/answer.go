package oauthserver

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// AnswerConsent gives or refuses a client what it asks for.
var AnswerConsent = op.Operation[Answer, Answered]{
	Name: "answer_client_request", Route: "POST /oauth/consents/{request}", Access: op.InPerson,
	Summary: "Let an MCP client act for you, or refuse it.",
}

// Answer is a person's answer to an authorization request.
type Answer struct {
	ByRequest
	Approved       bool            `json:"approved"`
	Scopes         []op.Permission `json:"scopes,omitzero" maxItems:"100" doc:"Some of those asked for. By default all of them that your role has."`
	OrganizationID uuid.UUID       `json:"organization_id,omitzero" doc:"By default the agent's, or else the one that you act in."`
}

// Answered says where the browser takes the answer.
type Answered struct {
	RedirectTo string `json:"redirect_to"`
}

func (s *Service) answerConsent(ctx context.Context, r *op.Request, in Answer) (out Answered, err error) {
	err = identity.CommitInSession(ctx, r, func(tx *store.Tx) error {
		request, err := tx.TakeClientRequest(ctx, identity.Digest(in.Request))
		if err != nil {
			return orExpired(err)
		}
		to := callback{request.RedirectURI, request.State, request.Issuer}
		if !in.Approved {
			r.About(r.Actor.UserID, "denied %s", describeClient(request.ClientName, request.RedirectURI, request.Endpoint))
			out.RedirectTo = s.refusalURL(to, Refuse(AccessDenied, "The person did not allow this."))
			return nil
		}
		code, err := createGrant(ctx, r, tx, request, in)
		out.RedirectTo = s.callbackURL(to, url.Values{"code": {code}})
		return err
	})
	return out, err
}

func createGrant(ctx context.Context, r *op.Request, tx *store.Tx, request db.ClientRequest, in Answer) (code string, err error) {
	wanted, person, err := requestedAgent(ctx, tx.Queries, r.Actor, request)
	if err != nil {
		return "", err
	}
	organization := cmp.Or(in.OrganizationID, person.OrganizationID)
	var agentID *uuid.UUID
	if wanted != nil {
		if agentID = &wanted.ID; organization != wanted.OrganizationID {
			return "", fault.New(fault.NotFound, "oauthserver.no_such_agent")
		}
	}
	if person, err = identity.Authority(ctx, tx.Queries, op.Person, person.UserID, organization); fault.Is(err, fault.Unauthenticated) {
		return "", fault.Missing("organization")
	} else if err != nil {
		return "", err
	}
	// The event belongs to the organization that the client is let into.
	r.Actor.OrganizationID = organization
	scopes, err := in.grantedScopes(toPermissions(request.Scopes), person)
	if err != nil {
		return "", err
	}
	id := store.NewID()
	code, hash := identity.NewSecret("")
	r.About(id, "allowed %s, with %s", describeClient(request.ClientName, request.RedirectURI, request.Endpoint), strings.Join(scopes, ", "))
	return code, tx.CreateClientGrant(ctx, db.CreateClientGrantParams{
		ID: id, OrganizationID: organization, UserID: person.UserID, ClientID: request.ClientID, ClientName: request.ClientName,
		RedirectURI: request.RedirectURI, Endpoint: request.Endpoint, AgentID: agentID, Scopes: scopes, CodeHash: hash,
		CodeChallenge: request.CodeChallenge, Lifetime: codeLifetime,
	})
}

// grantedScopes leaves out what the role lacks now, so that a promotion does not widen a grant unasked.
func (in Answer) grantedScopes(asked []op.Permission, person op.Actor) ([]string, error) {
	if in.Scopes != nil {
		if len(intersect(in.Scopes, asked)) < len(in.Scopes) {
			return nil, fault.Invalid("scopes", "oauthserver.scope_not_asked", "Scopes", strings.Join(ScopeNames(asked), ", "))
		}
		asked = intersect(asked, in.Scopes)
	}
	if asked = intersect(asked, person.Permissions); len(asked) == 0 {
		return nil, fault.Invalid("scopes", "oauthserver.no_scope")
	}
	return ScopeNames(asked), nil
}

// describeClient is a client's line in the audit log.
func describeClient(name, redirectURI, endpoint string) string {
	return name + " at " + destinationOf(redirectURI).Host + " for " + endpoint
}

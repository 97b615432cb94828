package oauthserver

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// AnswerConsent allows or denies a client's authorization request.
var AnswerConsent = op.Operation[Answer, Answered]{
	Name:    "answer_client_request",
	Route:   "POST /oauth/consents/{request}",
	Access:  op.InPerson,
	Summary: "Let an MCP client act for you, or refuse it.",
}

// Answer is a person's answer to an authorization request.
type Answer struct {
	ByRequest
	Approved       bool            `json:"approved"`
	Scopes         []op.Permission `json:"scopes,omitzero" maxItems:"100" doc:"Some of those asked for. By default all of them that your role has."`
	OrganizationID uuid.UUID       `json:"organization_id,omitzero" doc:"By default the agent's, or else the one that you act in."`
}

// Answered holds the URL at which the browser hands the answer to the client.
type Answered struct {
	RedirectTo string `json:"redirect_to"`
}

func (s *Service) answerConsent(ctx context.Context, r *op.Request, in Answer) (Answered, error) {
	var answered Answered
	err := identity.CommitInSession(ctx, r, func(tx *store.Tx) error {
		request, err := tx.TakeClientRequest(ctx, identity.Digest(in.Request))
		if err != nil {
			return orExpired(err)
		}
		to := callback{redirectURI: request.RedirectURI, state: request.State, issuer: request.Issuer}
		if !in.Approved {
			r.About(r.Actor.UserID, "denied %s", describeClient(request.ClientName, request.RedirectURI, request.Endpoint))
			answered.RedirectTo = s.refusalURL(to, Refuse(AccessDenied, "The person did not allow this."))
			return nil
		}
		code, err := createGrant(ctx, r, tx, request, in)
		if err != nil {
			return err
		}
		answered.RedirectTo = s.callbackURL(to, url.Values{"code": {code}})
		return nil
	})
	return answered, err
}

// createGrant stores the grant for an approved request, and returns its authorization code.
func createGrant(
	ctx context.Context, r *op.Request, tx *store.Tx, request db.ClientRequest, in Answer,
) (string, error) {
	requested, person, err := requestedAgent(ctx, tx.Queries, r.Actor, request)
	if err != nil {
		return "", err
	}
	organization := cmp.Or(in.OrganizationID, person.OrganizationID)
	var agentID *uuid.UUID
	if requested != nil {
		if organization != requested.OrganizationID {
			return "", fault.New(fault.NotFound, "oauthserver.no_such_agent")
		}
		agentID = &requested.ID
	}
	member, err := identity.Authority(ctx, tx.Queries, op.Person, person.UserID, organization)
	if fault.Is(err, fault.Unauthenticated) {
		return "", fault.Missing("organization")
	}
	if err != nil {
		return "", err
	}
	// The audit event belongs to the organization that the client gets access to.
	r.Actor.OrganizationID = organization
	scopes, err := in.grantedScopes(toPermissions(request.Scopes), member)
	if err != nil {
		return "", err
	}

	id := store.NewID()
	code, codeHash := identity.NewSecret("")
	client := describeClient(request.ClientName, request.RedirectURI, request.Endpoint)
	r.About(id, "allowed %s, with %s", client, strings.Join(scopes, ", "))
	err = tx.CreateClientGrant(ctx, db.CreateClientGrantParams{
		ID:             id,
		OrganizationID: organization,
		UserID:         member.UserID,
		ClientID:       request.ClientID,
		ClientName:     request.ClientName,
		RedirectURI:    request.RedirectURI,
		Endpoint:       request.Endpoint,
		AgentID:        agentID,
		Scopes:         scopes,
		CodeHash:       codeHash,
		CodeChallenge:  request.CodeChallenge,
		Lifetime:       codeLifetime,
	})
	if err != nil {
		return "", fmt.Errorf("create the grant: %w", err)
	}
	return code, nil
}

// grantedScopes narrows the requested scopes to those that the person chose. It also leaves out the scopes that their
// role lacks, so that a later promotion does not widen the grant without their consent.
func (in Answer) grantedScopes(requested []op.Permission, person op.Actor) ([]string, error) {
	chosen := requested
	if in.Scopes != nil {
		allRequested := len(intersect(in.Scopes, requested)) == len(in.Scopes)
		if !allRequested {
			names := strings.Join(ScopeNames(requested), ", ")
			return nil, fault.Invalid("scopes", "oauthserver.scope_not_asked", "Scopes", names)
		}
		chosen = intersect(requested, in.Scopes)
	}
	granted := intersect(chosen, person.Permissions)
	if len(granted) == 0 {
		return nil, fault.Invalid("scopes", "oauthserver.no_scope")
	}
	return ScopeNames(granted), nil
}

// describeClient names a client for the audit log.
func describeClient(name, redirectURI, endpoint string) string {
	return name + " at " + destinationOf(redirectURI).Host + " for " + endpoint
}

package oauthserver

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

// listingTimeout is how long the consent page waits to learn which accounts an agent lacks.
const listingTimeout = 3 * time.Second

// GetConsent reads what a client asks for.
var GetConsent = op.Operation[ByRequest, Consent]{
	Name: "get_client_request", Route: "GET /oauth/consents/{request}", Access: op.InPerson, ReadOnly: true,
	Summary: "Read what an MCP client asks you for.",
}

// ByRequest names an authorization request.
type ByRequest struct {
	Request string `json:"request" path:"request" maxLength:"200" doc:"The request in the consent page's address."`
}

// Consent is the question that a person is asked.
type Consent struct {
	ClientName string `json:"client_name" doc:"The client's own claim."`
	// ClientHost is the one thing about a client that is checked.
	ClientHost    string                  `json:"client_host,omitzero" doc:"The host that publishes the client's metadata document, if it has one."`
	RedirectURI   string                  `json:"redirect_uri"`
	Destination   Destination             `json:"destination"`
	Resource      string                  `json:"resource"`
	AgentName     string                  `json:"agent_name,omitzero"`
	Organizations []identity.Organization `json:"organizations" doc:"Those to choose from. An agent's endpoint has only the agent's."`
	Scopes        []op.Permission         `json:"scopes" doc:"What was asked for, without what none of your roles has."`
	Missing       []agent.MissingAccount  `json:"missing_accounts" doc:"The agent's personal services that you have yet to connect."`
}

func (s *Service) getConsent(ctx context.Context, r *op.Request, in ByRequest) (Consent, error) {
	request, err := s.DB.ClientRequest(ctx, identity.Digest(in.Request))
	if err != nil {
		return Consent{}, orExpired(err)
	}
	c := Consent{
		ClientName: request.ClientName, RedirectURI: request.RedirectURI, Destination: destinationOf(request.RedirectURI),
		Resource: request.Issuer + request.Endpoint,
	}
	if document, ok := documentURL(request.ClientID); ok {
		c.ClientHost = document.Host
	}
	wanted, person, err := requestedAgent(ctx, s.DB.Queries, r.Actor, request)
	if err != nil {
		return Consent{}, err
	}
	memberships, err := s.DB.MembershipsOf(ctx, r.Actor.UserID)
	if err != nil {
		return Consent{}, err
	}
	var held []op.Permission
	for _, m := range memberships {
		if role := m.Role; wanted == nil || m.OrganizationID == wanted.OrganizationID {
			c.Organizations = append(c.Organizations, identity.Organization{ID: m.OrganizationID, Name: m.Name, Role: role})
			held = append(held, identity.RolePermissions(role)...)
		}
	}
	c.Scopes = intersect(toPermissions(request.Scopes), held)
	if wanted != nil {
		c.AgentName = wanted.Name
		if slices.Contains(c.Scopes, op.AccountsUse) {
			c.Missing = s.missingAccounts(ctx, person, wanted.ID)
		}
	}
	return c, nil
}

// missingAccounts is a convenience, so an agent that is slow or not yet published does not stop the sign-in.
func (s *Service) missingAccounts(ctx context.Context, person op.Actor, agentID uuid.UUID) []agent.MissingAccount {
	ctx, cancel := context.WithTimeout(ctx, listingTimeout)
	defer cancel()
	if listing, err := s.Agents.Listing(ctx, person, agentID); err == nil {
		return listing.Missing
	}
	return nil
}

// requestedAgent returns the agent whose endpoint a request is for, or nil if it is for another, and the person as
// they act in that agent's organization.
func requestedAgent(ctx context.Context, q *db.Queries, person op.Actor, request db.ClientRequest) (*db.RequestedAgentRow, op.Actor, error) {
	endpoint, _ := EndpointAt(request.Endpoint)
	if endpoint.Slug == "" {
		return nil, person, nil
	}
	wanted, err := q.RequestedAgent(ctx, endpoint.Slug)
	if err == nil {
		person, err = identity.Authority(ctx, q, op.Person, person.UserID, wanted.OrganizationID)
	}
	if store.NoRows(err) || fault.Is(err, fault.Unauthenticated) || (err == nil && !person.Sees(wanted.SharedWith, wanted.CreatedBy)) {
		err = fault.New(fault.NotFound, "oauthserver.no_agent_at", "Address", request.Endpoint)
	}
	return &wanted, person, err
}

func intersect(scopes, allowed []op.Permission) []op.Permission {
	return filterScopes(scopes, func(p op.Permission) bool { return slices.Contains(allowed, p) })
}

func orExpired(err error) error {
	if store.NoRows(err) {
		return fault.New(fault.NotFound, "oauthserver.request_lapsed")
	}
	return err
}

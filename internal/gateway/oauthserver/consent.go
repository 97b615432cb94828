package oauthserver

import (
	"context"
	"fmt"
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
	Name:     "get_client_request",
	Route:    "GET /oauth/consents/{request}",
	Access:   op.InPerson,
	ReadOnly: true,
	Summary:  "Read what an MCP client asks you for.",
}

// ByRequest names an authorization request.
type ByRequest struct {
	Request string `json:"request" path:"request" maxLength:"200" doc:"The request in the consent page's address."`
}

// Consent is what the consent page shows about an authorization request.
type Consent struct {
	ClientName string `json:"client_name" doc:"The client's own claim."`
	// ClientHost is the only fact about a client that Sluice has verified.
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
	requested, person, err := requestedAgent(ctx, s.DB.Queries, r.Actor, request)
	if err != nil {
		return Consent{}, err
	}
	organizations, err := s.eligibleOrganizations(ctx, r.Actor.UserID, requested)
	if err != nil {
		return Consent{}, err
	}
	var held []op.Permission
	for _, organization := range organizations {
		held = append(held, identity.RolePermissions(organization.Role)...)
	}

	consent := Consent{
		ClientName:    request.ClientName,
		RedirectURI:   request.RedirectURI,
		Destination:   destinationOf(request.RedirectURI),
		Resource:      request.Issuer + request.Endpoint,
		Organizations: organizations,
		Scopes:        intersect(toPermissions(request.Scopes), held),
	}
	if document, ok := documentURL(request.ClientID); ok {
		consent.ClientHost = document.Host
	}
	if requested != nil {
		consent.AgentName = requested.Name
		if slices.Contains(consent.Scopes, op.AccountsUse) {
			consent.Missing = s.missingAccounts(ctx, person, requested.ID)
		}
	}
	return consent, nil
}

// eligibleOrganizations lists the organizations that a user can give a client access to: all of the user's
// organizations or, if the request is for an agent, only that agent's.
func (s *Service) eligibleOrganizations(
	ctx context.Context, user uuid.UUID, requested *db.RequestedAgentRow,
) ([]identity.Organization, error) {
	memberships, err := s.DB.MembershipsOf(ctx, user)
	if err != nil {
		return nil, fmt.Errorf("list the user's memberships: %w", err)
	}
	var organizations []identity.Organization
	for _, membership := range memberships {
		if requested != nil && membership.OrganizationID != requested.OrganizationID {
			continue
		}
		organizations = append(organizations, identity.Organization{
			ID:   membership.OrganizationID,
			Name: membership.Name,
			Role: membership.Role,
		})
	}
	return organizations, nil
}

// missingAccounts lists the personal accounts that an agent uses and the person has not connected. The list is only a
// convenience, so it is empty on any error: an agent that is slow or not yet published must not stop the sign-in.
func (s *Service) missingAccounts(ctx context.Context, person op.Actor, agentID uuid.UUID) []agent.MissingAccount {
	ctx, cancel := context.WithTimeout(ctx, listingTimeout)
	defer cancel()
	listing, err := s.Agents.Listing(ctx, person, agentID)
	if err != nil {
		return nil
	}
	return listing.Missing
}

// requestedAgent returns the agent whose endpoint a request is for, and the person as a member of that agent's
// organization. For any other endpoint it returns nil, and the person unchanged.
func requestedAgent(
	ctx context.Context, q *db.Queries, person op.Actor, request db.ClientRequest,
) (*db.RequestedAgentRow, op.Actor, error) {
	endpoint, _ := EndpointAt(request.Endpoint)
	if endpoint.Slug == "" {
		return nil, person, nil
	}
	// The refusal is the same whether the agent does not exist, is in another organization or is not shared with the
	// person.
	notFound := fault.New(fault.NotFound, "oauthserver.no_agent_at", "Address", request.Endpoint)
	requested, err := q.RequestedAgent(ctx, endpoint.Slug)
	if store.NoRows(err) {
		return nil, op.Actor{}, notFound
	}
	if err != nil {
		return nil, op.Actor{}, fmt.Errorf("read the requested agent: %w", err)
	}
	member, err := identity.Authority(ctx, q, op.Person, person.UserID, requested.OrganizationID)
	if fault.Is(err, fault.Unauthenticated) {
		return nil, op.Actor{}, notFound
	}
	if err != nil {
		return nil, op.Actor{}, err
	}
	if !member.Sees(requested.SharedWith, requested.CreatedBy) {
		return nil, op.Actor{}, notFound
	}
	return &requested, member, nil
}

// orExpired turns "no rows" into the refusal of an expired request, and passes any other error on.
func orExpired(err error) error {
	if store.NoRows(err) {
		return fault.New(fault.NotFound, "oauthserver.request_lapsed")
	}
	return err
}

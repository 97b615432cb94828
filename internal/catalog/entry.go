package catalog

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
)

// GetEntry reads one entry.
var GetEntry = op.Operation[ByKey, Detail]{
	Name:     "get_catalog_entry",
	Summary:  "Show one service of the catalog.",
	Route:    "GET /mcp-catalog/{key}",
	Needs:    []op.Permission{op.AgentsView},
	ReadOnly: true,
}

// Auth is how a service lets people in.
type Auth string

// The kinds of sign-in.
const (
	AuthOAuth Auth = "oauth"
	AuthToken Auth = "token"
	AuthNone  Auth = "none"
)

// Source is who put an entry in the catalog.
type Source string

// The sources.
const (
	SourceCurated      Source = "curated"
	SourceOrganization Source = "organization"
)

// Entry is a service as one organization sees it.
type Entry struct {
	Key         string `json:"key" doc:"The catalog_key of connections and bindings, and the prefix of a personal binding's tools."`
	Name        string `json:"name"`
	Description string `json:"description"`
	Category    string `json:"category"`
	Auth        Auth   `json:"auth" enum:"oauth,token,none"`
	URL         string `json:"url" doc:"For a self-hosted service, that of the stored OAuth client, or empty."`
	SelfHosted  bool   `json:"self_hosted" doc:"Whether each installation or account has an address of its own."`
	Source      Source `json:"source" enum:"curated,organization"`
	TokenHint   string `json:"token_hint" doc:"Which credential to paste."`
	NeedsClient bool   `json:"needs_client" doc:"Whether the provider is known to take only OAuth clients that were made by hand."`
	HasClient   bool   `json:"has_client" doc:"Whether the organization has stored an OAuth client."`
}

// Listing is an entry as one member sees it.
type Listing struct {
	Entry
	Connected bool `json:"connected" doc:"Whether the organization or you have a connection to it."`
}

// Detail is a listing with what it takes to set up its OAuth client.
type Detail struct {
	Listing
	CallbackURL string       `json:"callback_url" doc:"The redirect URL to register with the provider."`
	OAuthClient *OAuthClient `json:"oauth_client,omitzero" doc:"Shown to those who may change it."`
}

// ByKey is the input of an operation that needs only the key in its path.
type ByKey struct {
	Key string `json:"key" path:"key"`
}

// Lookup finds an entry through q, which may be a transaction. It refuses with fault.NotFound if there is none.
func (s *Service) Lookup(ctx context.Context, q *store.Queries, organization uuid.UUID, key string) (Entry, error) {
	entry, _, err := entryAndClient(ctx, q, organization, key)
	return entry, err
}

func entryAndClient(ctx context.Context, q *store.Queries, organization uuid.UUID, key string) (Entry, *OAuthClient, error) {
	entry, err := findEntry(ctx, q, organization, key)
	if err != nil {
		return Entry{}, nil, err
	}
	client, err := q.OAuthClientByKey(ctx, organization, key)
	if store.NoRows(err) {
		return entry, nil, nil
	}
	return entry.withClient(client.ServerURL), new(viewClient(client)), err
}

// findEntry prefers the organization's own service. A release that adds its key to the curated list must not send its
// members to another server.
func findEntry(ctx context.Context, q *store.Queries, organization uuid.UUID, key string) (Entry, error) {
	row, err := q.ServiceByKey(ctx, organization, key)
	if !store.NoRows(err) {
		return viewService(row), err
	}
	if entry, ok := curatedEntry(key); ok {
		return entry, nil
	}
	return Entry{}, missingService()
}

func missingService() error { return fault.Missing("service in the catalog") }

func (e Entry) withClient(serverURL string) Entry {
	e.HasClient = true
	if e.SelfHosted {
		e.URL = serverURL
	}
	return e
}

func (s *Service) getEntry(ctx context.Context, r *op.Request, in ByKey) (Detail, error) {
	entry, client, err := entryAndClient(ctx, s.db.Queries, r.Actor.OrganizationID, in.Key)
	if err != nil {
		return Detail{}, err
	}
	if !r.Actor.Can(op.ConnectionsManage) {
		client = nil
	}
	connected, err := s.db.ConnectedCatalogKeys(ctx, r.Actor.OrganizationID, r.Actor.UserID)
	listing := Listing{Entry: entry, Connected: slices.Contains(connected, entry.Key)}
	return Detail{Listing: listing, CallbackURL: s.redirectURL, OAuthClient: client}, err
}

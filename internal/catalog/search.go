package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/op"
)

// PageSize is how many entries a page of the catalog holds.
const PageSize = 50

// Search lists the catalog.
var Search = op.Operation[SearchInput, Results]{
	Name:     "search_catalog",
	Summary:  "List or search the services that can be connected, 50 a page.",
	Route:    "GET /mcp-catalog",
	Needs:    []op.Permission{op.AgentsView},
	ReadOnly: true,
}

// SearchInput narrows the catalog and chooses a page of it.
type SearchInput struct {
	Query    string `json:"q,omitzero" query:"q" maxLength:"200" doc:"Text to find in a key, a name or a description."`
	Category string `json:"category,omitzero" query:"category" maxLength:"100"`
	Auth     Auth   `json:"auth,omitzero" query:"auth" enum:"oauth,token,none"`
	State    string `json:"state,omitzero" query:"state" enum:"connected"`
	Page     int32  `json:"page,omitzero" query:"page" minimum:"1" default:"1"`
}

// Results is a page of the catalog.
type Results struct {
	Items         []Listing `json:"items"`
	Total         int       `json:"total" doc:"How many entries match, on all pages."`
	RegistryTotal int       `json:"registry_total" doc:"How many servers are mirrored from a registry."`
	Categories    []string  `json:"categories"`
	CallbackURL   string    `json:"callback_url" doc:"The redirect URL to register with a provider."`
}

// search works in memory: the curated list is there already, and maxServices bounds the rest.
func (s *Service) search(ctx context.Context, r *op.Request, in SearchInput) (Results, error) {
	listings, err := s.listings(ctx, r.Actor)
	if err != nil {
		return Results{}, err
	}
	listings = slices.DeleteFunc(listings, in.excludes)
	if query := strings.ToLower(strings.TrimSpace(in.Query)); query != "" {
		listings = rank(listings, query)
	}
	start := min(int(max(in.Page, 1)-1)*PageSize, len(listings))
	return Results{
		Items:       listings[start:min(start+PageSize, len(listings))],
		Total:       len(listings),
		Categories:  slices.Clone(categories),
		CallbackURL: s.redirectURL,
	}, nil
}

func (in SearchInput) excludes(l Listing) bool {
	return in.Category != "" && l.Category != in.Category || in.Auth != "" && l.Auth != in.Auth || in.State != "" && !l.Connected
}

func (s *Service) listings(ctx context.Context, actor op.Actor) ([]Listing, error) {
	entries, err := s.entries(ctx, actor.OrganizationID)
	if err != nil {
		return nil, err
	}
	connected, err := s.db.ConnectedCatalogKeys(ctx, actor.OrganizationID, actor.UserID)
	return op.Map(entries, func(e Entry) Listing { return Listing{Entry: e, Connected: slices.Contains(connected, e.Key)} }), err
}

// entries is an organization's whole catalog: its own services by name, then the curated ones in the file's order.
func (s *Service) entries(ctx context.Context, organization uuid.UUID) ([]Entry, error) {
	own, err := s.db.ListServices(ctx, organization)
	if err != nil {
		return nil, err
	}
	clients, err := s.db.ListOAuthClients(ctx, organization)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	position := map[string]int{}
	for _, entry := range append(op.Map(own, viewService), curated()...) {
		if _, taken := position[entry.Key]; !taken {
			position[entry.Key] = len(entries)
			entries = append(entries, entry)
		}
	}
	for _, client := range clients {
		if i, ok := position[client.CatalogKey]; ok {
			entries[i] = entries[i].withClient(client.ServerURL)
		}
	}
	return entries, nil
}

// match is how well an entry answers a query, the best first.
type match int

const (
	exactKey match = iota
	exactName
	inName
	inDescription
	noMatch
)

func (e Entry) match(query string) match {
	switch name := strings.ToLower(e.Name); {
	case e.Key == query:
		return exactKey
	case name == query:
		return exactName
	case strings.Contains(name, query), strings.Contains(e.Key, query):
		return inName
	case strings.Contains(strings.ToLower(e.Description), query):
		return inDescription
	}
	return noMatch
}

// rank drops what does not match. Among equal matches the organization's own come first, then the shorter name, of
// which the query is the larger part. The sort is stable, so that pages neither overlap nor skip.
func rank(listings []Listing, query string) []Listing {
	matches := make(map[string]match, len(listings))
	for _, l := range listings {
		matches[l.Key] = l.match(query)
	}
	listings = slices.DeleteFunc(listings, func(l Listing) bool { return matches[l.Key] == noMatch })
	sources := []Source{SourceOrganization, SourceCurated}
	slices.SortStableFunc(listings, func(a, b Listing) int {
		return cmp.Or(
			cmp.Compare(matches[a.Key], matches[b.Key]),
			cmp.Compare(slices.Index(sources, a.Source), slices.Index(sources, b.Source)),
			cmp.Compare(len(a.Name), len(b.Name)),
		)
	})
	return listings
}

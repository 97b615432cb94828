package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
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
	Tool: &op.Tool{
		Name:   "search_mcp_servers",
		Redact: redactForModel,
		Description: "Search the catalog of MCP servers that can be connected, 50 a page. An entry's key is the " +
			"catalog_key of a personal binding. Connecting one takes a person, in the console.",
	},
}

// SearchInput narrows the catalog and chooses a page of it.
type SearchInput struct {
	Query    string `json:"q,omitzero" query:"q" maxLength:"200" doc:"Text to find in a key, a name or a description."`
	Category string `json:"category,omitzero" query:"category" maxLength:"100"`
	Auth     Auth   `json:"auth,omitzero" query:"auth" enum:"oauth,token,none"`
	State    string `json:"state,omitzero" query:"state" enum:"connected"`
	Source   Source `json:"source,omitzero" query:"source" enum:"curated,organization,registry"`
	Page     int32  `json:"page,omitzero" query:"page" minimum:"1" default:"1"`
}

// Results is a page of the catalog.
type Results struct {
	Items         []Listing `json:"items"`
	Total         int64     `json:"total" doc:"How many entries match, on all pages."`
	RegistryTotal int32     `json:"registry_total" doc:"How many servers are mirrored from a registry, offered or not."`
	Categories    []string  `json:"categories"`
	CallbackURL   string    `json:"callback_url" doc:"The redirect URL to register with a provider."`
}

// likeEscaper makes a text match only itself in a LIKE pattern.
var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

func (in SearchInput) onlyConnected() bool { return in.State != "" }

// offset returns how many matches come before the requested page.
func (in SearchInput) offset() int64 { return int64(max(in.Page, 1)-1) * PageSize }

func (s *Service) search(ctx context.Context, r *op.Request, in SearchInput) (Results, error) {
	in.Query = strings.Join(strings.Fields(op.TrimPasted(in.Query)), " ")
	results := Results{
		Categories:  op.Map(categories, func(c category) string { return c.name }),
		CallbackURL: s.redirectURL,
	}
	err := s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.PlanEachTime(ctx); err != nil {
			return fmt.Errorf("set the planner's mode: %w", err)
		}
		connected, err := s.serversConnectedBy(ctx, tx.Queries, r.Actor)
		if err != nil {
			return err
		}
		var entries connectedEntries
		if in.onlyConnected() {
			entries, err = s.entriesOf(ctx, tx.Queries, r.Actor, connected)
			if err != nil {
				return err
			}
		}
		results.Items, results.Total, err = s.searchPage(ctx, tx, r.Actor, in, connected, entries.ids)
		if err != nil {
			return err
		}
		if in.onlyConnected() {
			results.appendCustom(connected.customListings(r.Actor, in, entries), in.offset())
		}
		results.RegistryTotal, err = tx.MirroredCount(ctx)
		if err != nil {
			return fmt.Errorf("count the mirrored servers: %w", err)
		}
		return nil
	})
	return results, err
}

// appendCustom adds the connected servers that have no entry. They come after all the entries, so the page that begins
// at offset gets only those that fall on it.
func (results *Results) appendCustom(custom []Listing, offset int64) {
	onEarlierPages := min(max(offset-results.Total, 0), int64(len(custom)))
	remaining := custom[onEarlierPages:]
	room := PageSize - len(results.Items)
	results.Items = append(results.Items, remaining[:min(room, len(remaining))]...)
	results.Total += int64(len(custom))
}

// searchPage returns the requested page of the entries that match a search, and how many match on all pages.
func (s *Service) searchPage(
	ctx context.Context, tx *store.Tx, actor op.Actor, in SearchInput, connected *connectedServers, connectedIDs []uuid.UUID,
) ([]Listing, int64, error) {
	ownKeys, err := tx.OwnServiceKeys(ctx, actor.OrganizationID)
	if err != nil {
		return nil, 0, fmt.Errorf("list the organization's services: %w", err)
	}
	filter := db.CountCatalogParams{
		OrganizationID: actor.OrganizationID,
		OwnKeys:        append([]string{}, ownKeys...), // A nil slice would be sent as NULL.
		Query:          in.Query,
		Pattern:        "%" + likeEscaper.Replace(in.Query) + "%",
		Category:       in.Category,
		Auth:           in.Auth,
		Source:         in.Source,
		OnlyConnected:  in.onlyConnected(),
		ConnectedIds:   connectedIDs,
	}
	total, err := tx.CountCatalog(ctx, filter)
	if err != nil {
		return nil, 0, fmt.Errorf("count the matching entries: %w", err)
	}
	if in.offset() >= total {
		return nil, total, nil
	}
	rows, err := tx.SearchCatalog(ctx, db.SearchCatalogParams{
		OrganizationID: filter.OrganizationID,
		OwnKeys:        filter.OwnKeys,
		Query:          filter.Query,
		Pattern:        filter.Pattern,
		Category:       filter.Category,
		Auth:           filter.Auth,
		Source:         filter.Source,
		OnlyConnected:  filter.OnlyConnected,
		ConnectedIds:   connectedIDs,
		Reach:          in.offset() + PageSize,
		Skip:           in.offset(),
		PageSize:       PageSize,
	})
	if err != nil {
		return nil, 0, fmt.Errorf("search the catalog: %w", err)
	}
	clients, err := tx.ListOAuthClients(ctx, actor.OrganizationID)
	if err != nil {
		return nil, 0, fmt.Errorf("list the OAuth clients: %w", err)
	}
	listings := op.Map(rows, func(row db.SearchCatalogRow) Listing {
		entry := s.viewEntry(row.CatalogEntry)
		if i := slices.IndexFunc(clients, func(c db.OauthClient) bool { return c.CatalogKey == entry.Key }); i >= 0 {
			entry = entry.withClient(s.clientURL(clients[i]))
		}
		return Listing{Entry: entry.shownTo(actor), Connected: connected.includes(entry)}
	})
	return listings, total, nil
}

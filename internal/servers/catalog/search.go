package catalog

import (
	"context"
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
		Name: "search_mcp_servers", Redact: redactForModel,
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

var likeLiteral = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

func (s *Service) search(ctx context.Context, r *op.Request, in SearchInput) (out Results, err error) {
	in.Query = strings.Join(strings.Fields(op.TrimPasted(in.Query)), " ")
	out = Results{Categories: op.Map(categories, func(c category) string { return c.name }), CallbackURL: s.redirectURL}
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.PlanEachTime(ctx); err != nil {
			return err
		}
		accounts, err := s.connectedBy(ctx, tx.Queries, r.Actor)
		if err != nil {
			return err
		}
		var entries connectedEntries
		if in.State != "" {
			if entries, err = s.entriesOf(ctx, tx.Queries, r.Actor, accounts); err != nil {
				return err
			}
		}
		skip := int64(max(in.Page, 1)-1) * PageSize
		if out.Items, out.Total, err = s.page(ctx, tx, r.Actor, in, accounts, entries.ids, skip); err != nil {
			return err
		}
		if in.State != "" {
			custom := accounts.custom(r.Actor, in, entries)
			rest := custom[min(max(skip-out.Total, 0), int64(len(custom))):]
			out.Items, out.Total = append(out.Items, rest[:min(PageSize-len(out.Items), len(rest))]...), out.Total+int64(len(custom))
		}
		out.RegistryTotal, err = tx.MirroredCount(ctx)
		return err
	})
	return out, err
}

func (s *Service) page(
	ctx context.Context, tx *store.Tx, actor op.Actor, in SearchInput, accounts *connected, connectedIDs []uuid.UUID, skip int64,
) ([]Listing, int64, error) {
	ownKeys, err := tx.OwnServiceKeys(ctx, actor.OrganizationID)
	if err != nil {
		return nil, 0, err
	}
	filter := db.CountCatalogParams{
		OrganizationID: actor.OrganizationID, OwnKeys: append([]string{}, ownKeys...), Query: in.Query, Pattern: "%" + likeLiteral.Replace(in.Query) + "%",
		Category: in.Category, Auth: in.Auth, Source: in.Source, OnlyConnected: in.State != "", ConnectedIds: connectedIDs,
	}
	total, err := tx.CountCatalog(ctx, filter)
	if err != nil || skip >= total {
		return nil, total, err
	}
	rows, err := tx.SearchCatalog(ctx, db.SearchCatalogParams{
		OrganizationID: filter.OrganizationID, OwnKeys: filter.OwnKeys, Query: filter.Query, Pattern: filter.Pattern, Category: filter.Category,
		Auth: filter.Auth, Source: filter.Source, OnlyConnected: filter.OnlyConnected, ConnectedIds: connectedIDs,
		Reach: skip + PageSize, Skip: skip, PageSize: PageSize,
	})
	if err != nil {
		return nil, 0, err
	}
	clients, err := tx.ListOAuthClients(ctx, actor.OrganizationID)
	return op.Map(rows, func(row db.SearchCatalogRow) Listing {
		entry := s.viewEntry(row.CatalogEntry)
		if i := slices.IndexFunc(clients, func(c db.OauthClient) bool { return c.CatalogKey == entry.Key }); i >= 0 {
			entry = entry.withClient(s.clientURL(clients[i]))
		}
		return Listing{Entry: entry.shownTo(actor), Connected: accounts.cover(entry)}
	}), total, err
}

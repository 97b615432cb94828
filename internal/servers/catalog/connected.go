package catalog

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store/db"
)

// connected is what an actor has or sees accounts on. A connection belongs to the entry with its key, and to any with
// its URL.
type connected struct {
	servers    []connectedServer
	keys, urls map[string]bool
}

type connectedServer struct {
	key, name string
	// url is whole, and shownURL is as much of it as the actor may read.
	url, shownURL string
	personal      bool
}

func (s *Service) connectedBy(ctx context.Context, q *db.Queries, actor op.Actor) (*connected, error) {
	rows, err := q.ConnectedServers(ctx, actor.UserID, actor.OrganizationID, actor.Principals())
	if err != nil {
		return nil, err
	}
	c := &connected{keys: map[string]bool{}, urls: map[string]bool{}}
	for _, row := range rows {
		server := s.viewServer(row, actor)
		if server.personal && !actor.Can(op.AccountsUse) {
			continue
		}
		c.servers = append(c.servers, server)
		c.keys[server.key] = true
		c.urls[server.url] = true
	}
	return c, nil
}

func (s *Service) viewServer(row db.ConnectedServersRow, actor op.Actor) connectedServer {
	server := connectedServer{key: row.CatalogKey, name: row.Title, url: row.MaskedURL, shownURL: row.MaskedURL, personal: row.OwnerID != nil}
	connection := secreturl.Connection{ID: row.ID, OrganizationID: row.OrganizationID, OwnerID: row.OwnerID, EnteredBy: row.URLEnteredBy}
	if address, err := s.secrets.Open(connection.Place(), row.SealedURL); err == nil {
		server.url = string(address)
	}
	if connection.ShowsWholeTo(actor) {
		server.shownURL = server.url
	}
	return server
}

func (c *connected) cover(e Entry) bool { return c.keys[e.Key] || c.urls[e.URL] }

// connectedEntries are the entries that connections belong to.
type connectedEntries struct {
	ids        []uuid.UUID
	keys, urls map[string]bool
}

// entriesOf asks Postgres by key and by host, and compares the whole URLs itself.
func (s *Service) entriesOf(ctx context.Context, q *db.Queries, actor op.Actor, c *connected) (connectedEntries, error) {
	hosts := map[string]bool{}
	for address := range c.urls {
		hosts[secreturl.Host(address)] = true
	}
	rows, err := q.EntriesByKeyOrHost(ctx, actor.OrganizationID, slices.Collect(maps.Keys(c.keys)), slices.Collect(maps.Keys(hosts)))
	found := connectedEntries{keys: map[string]bool{}, urls: map[string]bool{}}
	for _, row := range rows {
		if entry := (Entry{Key: row.Key, URL: s.entryURL(row)}); c.cover(entry) {
			found.ids = append(found.ids, row.ID)
			found.keys[entry.Key] = true
			found.urls[entry.URL] = true
		}
	}
	return found, err
}

// custom lists the connected servers that match a search and have no entry, or none any more.
func (c *connected) custom(actor op.Actor, in SearchInput, entries connectedEntries) (custom []Listing) {
	if in.Auth != "" || in.Source != "" || (in.Category != "" && in.Category != otherCategory) {
		return nil
	}
	listed := maps.Clone(entries.urls)
	for _, server := range c.servers {
		matches := strings.Contains(strings.ToLower(server.key+"\n"+server.name), strings.ToLower(in.Query))
		mayList := server.personal || actor.Can(op.MCPManage)
		if !matches || !mayList || entries.keys[server.key] || listed[server.url] {
			continue
		}
		listed[server.url] = true
		entry := Entry{Key: server.key, Name: server.name, URL: server.shownURL, Category: otherCategory, Source: SourceCustom}
		custom = append(custom, Listing{Entry: entry, Connected: true})
	}
	return custom
}

package catalog

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store/db"
)

// connectedServers holds the servers on which an actor has or can see an account. A connection belongs to the entry
// that has its key, and to every entry that has its URL.
type connectedServers struct {
	servers    []connectedServer
	keys, urls map[string]bool
}

type connectedServer struct {
	key, name string
	// url is whole, and shownURL is as much of it as the actor may read.
	url, shownURL string
	personal      bool
}

// serversConnectedBy returns the servers of the connections that an actor can see.
func (s *Service) serversConnectedBy(ctx context.Context, q *db.Queries, actor op.Actor) (*connectedServers, error) {
	rows, err := q.ConnectedServers(ctx, actor.UserID, actor.OrganizationID, actor.Principals())
	if err != nil {
		return nil, fmt.Errorf("list the connected servers: %w", err)
	}
	connected := &connectedServers{keys: map[string]bool{}, urls: map[string]bool{}}
	for _, row := range rows {
		server := s.viewServer(row, actor)
		if server.personal && !actor.Can(op.AccountsUse) {
			continue
		}
		connected.servers = append(connected.servers, server)
		connected.keys[server.key] = true
		connected.urls[server.url] = true
	}
	return connected, nil
}

func (s *Service) viewServer(row db.ConnectedServersRow, actor op.Actor) connectedServer {
	server := connectedServer{
		key:      row.CatalogKey,
		name:     row.Title,
		url:      row.MaskedURL,
		shownURL: row.MaskedURL,
		personal: row.OwnerID != nil,
	}
	connection := secreturl.Connection{
		ID:             row.ID,
		OrganizationID: row.OrganizationID,
		OwnerID:        row.OwnerID,
		EnteredBy:      row.URLEnteredBy,
	}
	if address, err := s.secrets.Open(connection.Place(), row.SealedURL); err == nil {
		server.url = string(address)
	}
	if connection.ShowsWholeTo(actor) {
		server.shownURL = server.url
	}
	return server
}

// includes reports whether any of the connections belongs to an entry.
func (c *connectedServers) includes(entry Entry) bool { return c.keys[entry.Key] || c.urls[entry.URL] }

// connectedEntries are the entries that connections belong to.
type connectedEntries struct {
	ids        []uuid.UUID
	keys, urls map[string]bool
}

// entriesOf finds the entries that the connections belong to. Whole URLs may be sealed, so Postgres finds entries by
// key and by host, and the whole URLs are compared here.
func (s *Service) entriesOf(
	ctx context.Context, q *db.Queries, actor op.Actor, connected *connectedServers,
) (connectedEntries, error) {
	hosts := map[string]bool{}
	for address := range connected.urls {
		hosts[secreturl.Host(address)] = true
	}
	keys := slices.Collect(maps.Keys(connected.keys))
	rows, err := q.EntriesByKeyOrHost(ctx, actor.OrganizationID, keys, slices.Collect(maps.Keys(hosts)))
	if err != nil {
		return connectedEntries{}, fmt.Errorf("find the entries of the connected servers: %w", err)
	}
	found := connectedEntries{keys: map[string]bool{}, urls: map[string]bool{}}
	for _, row := range rows {
		entry := Entry{Key: row.Key, URL: s.entryURL(row)}
		if connected.includes(entry) {
			found.ids = append(found.ids, row.ID)
			found.keys[entry.Key] = true
			found.urls[entry.URL] = true
		}
	}
	return found, nil
}

// customListings lists the connected servers that match a search and have no entry in the catalog. Each URL is listed
// once.
func (c *connectedServers) customListings(actor op.Actor, in SearchInput, entries connectedEntries) []Listing {
	// Such a server has no known kind of sign-in, no source to search by, and no category but "other".
	if in.Auth != "" || in.Source != "" || (in.Category != "" && in.Category != otherCategory) {
		return nil
	}
	var listings []Listing
	listedURLs := maps.Clone(entries.urls)
	for _, server := range c.servers {
		matches := strings.Contains(strings.ToLower(server.key+"\n"+server.name), strings.ToLower(in.Query))
		mayList := server.personal || actor.Can(op.MCPManage)
		alreadyListed := entries.keys[server.key] || listedURLs[server.url]
		if !matches || !mayList || alreadyListed {
			continue
		}
		listedURLs[server.url] = true
		entry := Entry{
			Key:      server.key,
			Name:     server.name,
			URL:      server.shownURL,
			Category: otherCategory,
			Source:   SourceCustom,
		}
		listings = append(listings, Listing{Entry: entry, Connected: true})
	}
	return listings
}

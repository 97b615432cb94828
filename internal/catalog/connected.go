package catalog

import (
	"context"
	"maps"
	"slices"
	"strings"

	"sluice/internal/op"
	"sluice/internal/store"
)

// connected is what an actor has or sees accounts on. A connection belongs to the entry with its key, and to any with
// its URL.
type connected struct {
	servers    []store.ConnectedServersRow
	keys, urls map[string]bool
}

func connectedBy(ctx context.Context, q *store.Queries, actor op.Actor) (*connected, error) {
	servers, err := q.ConnectedServers(ctx, actor.UserID, actor.OrganizationID, actor.Principals())
	c := &connected{keys: map[string]bool{}, urls: map[string]bool{}}
	for _, server := range servers {
		if !server.Own || actor.Can(op.AccountsUse) {
			c.servers, c.keys[server.CatalogKey], c.urls[server.URL] = append(c.servers, server), true, true
		}
	}
	return c, err
}

func (c *connected) cover(e Entry) bool { return c.keys[e.Key] || c.urls[e.URL] }

func (c *connected) lists() (keys, urls []string) {
	return slices.Collect(maps.Keys(c.keys)), slices.Collect(maps.Keys(c.urls))
}

// custom lists the connected servers that match a search and have no entry, or none any more.
func (c *connected) custom(ctx context.Context, q *store.Queries, actor op.Actor, in SearchInput) (custom []Listing, err error) {
	if in.Auth != "" || in.Source != "" || (in.Category != "" && in.Category != otherCategory) {
		return nil, nil
	}
	keys, urls := c.lists()
	entries, err := q.ListedServers(ctx, keys, urls, actor.OrganizationID)
	listed := map[string]bool{}
	for _, entry := range entries {
		listed[entry.Key], listed[entry.URL] = true, true
	}
	delete(listed, "")
	for _, server := range c.servers {
		matches := strings.Contains(strings.ToLower(server.CatalogKey+"\n"+server.Name), strings.ToLower(in.Query))
		if matches && !listed[server.CatalogKey] && !listed[server.URL] && (server.Own || actor.Can(op.MCPManage)) {
			listed[server.URL] = true
			entry := Entry{Key: server.CatalogKey, Name: server.Name, URL: server.URL, Category: otherCategory, Source: SourceCustom}
			custom = append(custom, Listing{Entry: entry, Connected: true})
		}
	}
	return custom, err
}
